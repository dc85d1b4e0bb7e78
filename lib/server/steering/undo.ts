import { AppError } from "@/lib/contracts/errors";
import { collectChanges, relativeTo } from "@/lib/contracts/file-changes";
import type { UndoPlan } from "@/lib/contracts/steering";
import { hasMark, isPrompt } from "../archive/marks";
import { readStored } from "../archive/message-bodies";
import type { MessageRow, SessionRow } from "../db/schema";
import { messageIdOf } from "../ids";
import { listSnapshotted } from "../opencode/messages";
import { withSlashes } from "../paths";
import type { Context } from "../runtime";
import { contentOf, requireMessage, selectStanding } from "../sessions/read-messages";
import { requireSession } from "../sessions/read-sessions";
import { requireSite } from "./choices";
import { recordStep, requireIdle, requireSteered } from "./steered";

/** The prompt of the turn that holds this message, or of the last turn. */
async function requireTurn(context: Context, session: SessionRow, messageId: string | undefined) {
  const within = messageId ? (await requireMessage(context, session.id, messageId)).row : undefined;
  const standing = await selectStanding(context, session);
  if (within && !(await standing.select("id").where("id", "=", within.id).executeTakeFirst()))
    throw new AppError("conflict", "This has been undone already.");
  const prompt = await standing
    .selectAll()
    .where(hasMark("prompt"))
    .$if(within !== undefined, (prompts) => prompts.where("position", "<=", within?.position ?? 0))
    .orderBy("position", "desc")
    .limit(1)
    .executeTakeFirst();
  if (!prompt) throw new AppError("conflict", "There is nothing to undo.");
  return prompt;
}

async function planFrom(context: Context, session: SessionRow, first: MessageRow): Promise<UndoPlan> {
  const { checkout } = await requireSite(context, { sessionId: session.id }, "see");
  const rows = await readStored(
    context.db,
    context.db
      .selectFrom("messages")
      .where((eb) => eb.and({ sessionId: session.id, removed: 0 as const }))
      .where("position", ">=", first.position),
  );
  const messages = rows.map((row) => ({ ...contentOf(row), id: row.id }));
  const fromTop = (path: string) => withSlashes(relativeTo(checkout.directory, path));
  const files = new Set(rows.flatMap(({ dialect, body }) => listSnapshotted(dialect, body)).map(fromTop));
  const edited = collectChanges(messages, session.directory).map(({ path }) => path);
  const isRestored = (path: string) =>
    files.has(fromTop(path)) || files.has(fromTop(`${session.directory}/${path}`));
  return {
    messageId: first.id,
    turns: messages.filter(isPrompt).length,
    files: [...files].sort(),
    kept: edited.filter((path) => !isRestored(path)),
    resetsCheckout: checkout.dialect === 1 && session.revertedFrom !== null,
  };
}

export async function planUndo(context: Context, sessionId: string, messageId?: string): Promise<UndoPlan> {
  const { session } = await requireSession(context, sessionId);
  return planFrom(context, session, await requireTurn(context, session, messageId));
}

function requireUndone({ id, revertedFrom }: SessionRow): string {
  if (revertedFrom === null) throw new AppError("conflict", "There is nothing to redo.");
  return messageIdOf(id, revertedFrom);
}

export async function planRedo(context: Context, sessionId: string): Promise<UndoPlan> {
  const { session } = await requireSession(context, sessionId);
  return planFrom(context, session, (await requireMessage(context, sessionId, requireUndone(session))).row);
}

export async function undo(context: Context, sessionId: string, messageId?: string): Promise<void> {
  const { session, steering } = await requireSteered(context, sessionId);
  requireIdle(session);
  const { opencodeId } = await requireTurn(context, session, messageId);
  await recordStep(context, "session.undo", session, { message: opencodeId });
  await steering.undo(session.opencodeId, opencodeId);
}

export async function redo(context: Context, sessionId: string): Promise<void> {
  const { session, steering } = await requireSteered(context, sessionId);
  requireIdle(session);
  requireUndone(session);
  await recordStep(context, "session.redo", session);
  await steering.redo(session.opencodeId);
}

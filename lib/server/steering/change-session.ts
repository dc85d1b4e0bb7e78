import { AppError } from "@/lib/contracts/errors";
import type { SessionDetail } from "@/lib/contracts/sessions";
import type { SessionChange } from "@/lib/contracts/steering";
import { noMessage } from "../archive/attribute-prompts";
import { hasMark } from "../archive/marks";
import { newSecret, sessionIdOf } from "../ids";
import type { Context } from "../runtime";
import { requireMessage, selectStanding } from "../sessions/read-messages";
import { getSession } from "../sessions/read-sessions";
import { recordStep, requireIdle, requireRootToAct, requireSteered } from "./steered";

/** Unlike the rest, this also reaches a machine that accepts only approvals. */
export async function stopSession(context: Context, sessionId: string): Promise<void> {
  const { serverId, opencodeId } = await requireRootToAct(context, sessionId);
  await context.fleet.act(serverId, { type: "stop", actor: context.actor, opencodeId });
}

/** A fork never ends in the middle of a turn, and leaves out what was undone. */
export async function forkSession(
  context: Context,
  sessionId: string,
  messageId?: string,
): Promise<SessionDetail> {
  const { session, steering } = await requireSteered(context, sessionId);
  if (session.purgedAt)
    throw new AppError("conflict", "This session was purged, and a fork would bring its text back.");
  const from = messageId ? (await requireMessage(context, sessionId, messageId)).row : undefined;
  const next =
    from &&
    (await (
      await selectStanding(context, session)
    )
      .select("opencodeId")
      .where(hasMark("prompt"))
      .where("position", ">=", from.position)
      .orderBy("position")
      .executeTakeFirst());
  if (!next) requireIdle(session);
  await recordStep(context, "session.fork", session);
  const fork = await steering.fork(session.opencodeId, next?.opencodeId ?? session.revertedFrom ?? undefined);
  return getSession(context, sessionIdOf(session.serverId, fork));
}

export async function compactSession(context: Context, sessionId: string): Promise<void> {
  const { session, steering } = await requireSteered(context, sessionId);
  requireIdle(session);
  if (session.revertedFrom)
    throw new AppError("conflict", "Compacting would make the undo final. Redo it, or send a prompt, first.");
  await recordStep(context, "session.compact", session);
  const { id: personId, name: personName } = context.actor;
  // So that its cost is booked to this person.
  await context.db
    .insertInto("prompts")
    .values({
      id: newSecret(),
      sessionId,
      personId,
      personName,
      at: Date.now(),
      textHash: null,
      messageId: noMessage,
      state: "sent",
    })
    .execute();
  await steering.compact(session.opencodeId);
}

export async function editSession(
  context: Context,
  sessionId: string,
  change: SessionChange,
): Promise<SessionDetail> {
  const { session, steering } = await requireSteered(context, sessionId);
  if (change.title !== undefined) await recordStep(context, "session.rename", session);
  if (change.archived !== undefined)
    await recordStep(context, change.archived ? "session.archive" : "session.unarchive", session);
  await steering.edit(session.opencodeId, change);
  return getSession(context, sessionId);
}

export async function deleteSession(context: Context, sessionId: string): Promise<void> {
  const { session, steering } = await requireSteered(context, sessionId);
  await recordStep(context, "session.delete", session);
  await steering.remove(session.opencodeId);
}

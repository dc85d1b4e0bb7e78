import { AppError } from "@/lib/contracts/errors";
import type { Edits, ShareDetail } from "@/lib/contracts/shares";
import { requireScope } from "../access/require-scope";
import { decompress } from "../archive/compression";
import { isPrompt, promptTextOf } from "../archive/marks";
import { write } from "../db/helpers";
import type { ShareRow } from "../db/share-schema";
import { newId } from "../ids";
import type { TranscriptCopy } from "../opencode/transcript-copy";
import type { Context, Runtime } from "../runtime";
import type { Redactions } from "./redact";
import { requireShare } from "./share-access";
import { pack, prepareSnapshot, redactionsOf } from "./store-share";

// Every share, and every update of one, begins as a preview. Publishing changes none of its rows.

const draftLifeMs = 24 * 3_600_000;
const sweepEveryMs = 10 * 60_000;

interface SourceTurn {
  at: number;
  text: string;
}

const turnsOf = ({ root }: TranscriptCopy): SourceTurn[] =>
  root.messages.filter(isPrompt).map((message) => ({ at: message.createdAt, text: promptTextOf(message) }));

export function toRedactions(source: TranscriptCopy, { turns: { from, to }, ...edits }: Edits): Redactions {
  const turns = turnsOf(source);
  if (Math.max(from ?? 0, to ?? 0) > turns.length)
    throw new AppError("invalid", `The session has only ${turns.length} turns.`);
  if (from && to && from > to) throw new AppError("invalid", "The first turn comes after the last.");
  return { ...edits, fromAt: from && turns[from - 1]?.at, toAt: to && turns[to - 1]?.at };
}

type Origin = Pick<ShareRow, "sessionId" | "project" | "replaces" | "sourceId">;

export async function createDraft(
  context: Context,
  source: TranscriptCopy,
  redactions: Redactions,
  origin: Origin,
): Promise<ShareRow> {
  const { actor, vault } = context;
  if (source.root.messages.length === 0)
    throw new AppError("invalid", "The session has no messages to share.");
  const prepared = prepareSnapshot(vault, source, redactions, { ...origin, revision: 1 });
  const draft: ShareRow = {
    ...{
      id: newId() + newId(),
      ownerId: actor.id,
      ownerName: actor.name,
      isDraft: 1,
      everyone: 0,
      createdAt: Date.now(),
    },
    ...{ linkHash: null, sealedLink: null, linkExpiresAt: null },
    ...origin,
    ...prepared.columns,
  };
  const kept = {
    shareId: draft.id,
    allTurns: JSON.stringify(turnsOf(source)),
    maskCounts: JSON.stringify(prepared.maskCounts),
    body: pack(source),
  };
  await write(context, async (trx) => {
    await trx.insertInto("shares").values(draft).execute();
    await trx.insertInto("shareSources").values(kept).execute();
    await prepared.storeMessages(trx, draft.id);
  });
  return draft;
}

export async function eraseOldDrafts(runtime: Runtime): Promise<void> {
  await write(runtime, (trx) =>
    trx
      .deleteFrom("shares")
      .where("isDraft", "=", 1)
      .where("updatedAt", "<", Date.now() - draftLifeMs)
      .execute(),
  );
}

/** A preview holds its unmasked source, so it must go even if nobody shares again. Returns `stop`. */
export function watchDrafts(runtime: Runtime): () => void {
  const erase = () =>
    eraseOldDrafts(runtime).catch((err) => runtime.log.error({ err }, "Could not erase old previews"));
  const timer = setInterval(erase, sweepEveryMs);
  return () => clearInterval(timer);
}

export async function requireDraft(context: Context, id: string): Promise<ShareRow> {
  requireScope(context.actor, "shares:create");
  const share = await requireShare(context, id);
  if (!share.isDraft)
    throw new AppError("conflict", "This is published already; update it to change what it shows.");
  return share;
}

export const changedMeanwhile = () =>
  new AppError("conflict", "The preview has changed meanwhile; look at it again.");

export async function editDraft(context: Context, id: string, edits: Edits): Promise<void> {
  const draft = await requireDraft(context, id);
  const stored = await context.db
    .selectFrom("shareSources")
    .select("body")
    .where("shareId", "=", id)
    .executeTakeFirst();
  if (!stored) throw changedMeanwhile();
  const source: TranscriptCopy = JSON.parse(decompress(stored.body).toString());
  const { earlier } = redactionsOf(context.vault, draft);
  const prepared = prepareSnapshot(
    context.vault,
    source,
    { ...toRedactions(source, edits), earlier },
    {
      ...draft,
      revision: draft.revision + 1,
    },
  );
  await write(context, async (trx) => {
    const isSame = { id, revision: draft.revision, isDraft: draft.isDraft };
    if (
      !(await trx
        .updateTable("shares")
        .set(prepared.columns)
        .where((eb) => eb.and(isSame))
        .returning("id")
        .executeTakeFirst())
    )
      throw changedMeanwhile();
    await trx
      .updateTable("shareSources")
      .set({ maskCounts: JSON.stringify(prepared.maskCounts) })
      .where("shareId", "=", id)
      .execute();
    await prepared.storeMessages(trx, id);
  });
}

export async function describeDraft({ db, vault }: Context, share: ShareRow): Promise<ShareDetail["draft"]> {
  const source = share.isDraft
    ? await db
        .selectFrom("shareSources")
        .select(["allTurns", "maskCounts"])
        .where("shareId", "=", share.id)
        .executeTakeFirst()
    : undefined;
  if (!source) return null;
  const turns: SourceTurn[] = JSON.parse(source.allTurns);
  const { fromAt, toAt, earlier: _, ...edits } = redactionsOf(vault, share);
  // Where a bound's own turn is gone, the nearest one within the range stands for it.
  const from =
    fromAt === undefined ? undefined : turns.findIndex(({ at }) => at >= fromAt) + 1 || turns.length;
  const to = toAt === undefined ? undefined : turns.findLastIndex(({ at }) => at <= toAt) + 1 || 1;
  return {
    edits: { ...edits, turns: turns.length > 0 ? { from, to } : {} },
    allTurns: turns.map(({ text }) => text),
    maskCounts: JSON.parse(source.maskCounts),
    updates: share.replaces,
  };
}

import { sql } from "kysely";
import type { Dialect } from "@/lib/contracts/dialect";
import { bulkInsert } from "../db/bulk-insert";
import type { UseRow } from "../db/definition-schema";
import { fromInsert, type Store, write } from "../db/helpers";
import { type Db, flag, type MessageRow, type SessionRow } from "../db/schema";
import type { LedgerRow } from "../db/usage-schema";
import { messageIdOf } from "../ids";
import { recordUses, skillUses } from "../ledger/definition-uses";
import { isCopy, ledgerEntries, toStoredSpend } from "../ledger/entries";
import { recordUsage } from "../ledger/record-usage";
import { recordUnitemisedSpend } from "../ledger/unitemised-spend";
import { toUnits } from "../money";
import type { RemoteMessage, RemoteSession } from "../opencode/adapter";
import { readMessage } from "../opencode/messages";
import { addDocs, removeDocs } from "../search/store-index";
import { indexMessage } from "../search/texts";
import { attributePrompts, hashOfPrompt } from "./attribute-prompts";
import { isPrompt, marksOf, typedTextOf } from "./marks";
import { mergeOrder } from "./merge-order";
import { openBodies } from "./message-bodies";
import { isPurged, updateSessions } from "./store-sessions";

export interface PackedMessage {
  row: Omit<MessageRow, "position" | "revision" | "removed" | "searchId" | "block" | "line">;
  json: string;
  /** For the search index. Undefined if it has no text. */
  indexed: string | undefined;
  /** Of a prompt. */
  textHash: string | undefined;
  entries: LedgerRow[];
  uses: UseRow[];
  finished: boolean;
  failed: boolean;
  stopped: boolean;
  isPrompt: boolean;
  model: string | undefined;
}

/** All that gets stored of a message, worked out before the transaction begins. */
export function packMessage(session: SessionRow, dialect: Dialect, message: RemoteMessage): PackedMessage {
  const content = readMessage(dialect, message.body);
  const createdAt = Math.round(message.createdAt);
  return {
    row: {
      id: messageIdOf(session.id, message.id),
      sessionId: session.id,
      opencodeId: message.id,
      createdAt,
      cost: isCopy(session, createdAt) ? 0 : toUnits(content.cost ?? 0),
      marks: marksOf(content),
      dialect,
    },
    json: JSON.stringify(message.body),
    entries: ledgerEntries(session, { id: message.id, createdAt }, content),
    indexed: indexMessage(content, session.id),
    textHash: isPrompt(content) ? hashOfPrompt(typedTextOf(content)) : undefined,
    uses: skillUses(session.id, createdAt, content),
    finished: content.finished,
    failed: content.error !== undefined,
    stopped: content.stopped === true,
    isPrompt: content.role === "user",
    model: content.agent === "compaction" ? undefined : content.model,
  };
}

export interface TranscriptRead {
  /** Read before the messages, so that its fingerprint never claims more than they hold. */
  remote: RemoteSession;
  /** Oldest first. */
  messages: PackedMessage[];
  /** All of the session's messages, or only its newest with any older ones that changed. */
  extent: "whole" | "tail";
}

async function planPositions(trx: Db, sessionId: string, { messages, extent }: TranscriptRead) {
  const ids = messages.map(({ row }) => row.id);
  const index = trx.selectFrom("messages").select(["id", "position", "removed", "block", "line", "searchId"]);
  if (extent === "whole") {
    const stored = await index.where("sessionId", "=", sessionId).orderBy("position").execute();
    const order = mergeOrder(
      stored.map(({ id }) => id),
      ids,
    );
    return { stored, positions: new Map(order.map((id, position) => [id, position])) };
  }
  const stored = await index.where("id", "in", ids).execute();
  const last = await index
    .where("sessionId", "=", sessionId)
    .orderBy("position", "desc")
    .limit(1)
    .executeTakeFirst();
  const positions = new Map(stored.map(({ id, position }) => [id, position]));
  let next = (last?.position ?? -1) + 1;
  for (const id of ids) if (!positions.has(id)) positions.set(id, next++);
  return { stored, positions };
}

const upsertMessages = bulkInsert<MessageRow>((db, rows) => {
  const update = fromInsert(["position", "revision", "removed", "cost", "marks", "searchId", "dialect"]);
  return db
    .insertInto("messages")
    .values(rows)
    .onConflict((conflict) => conflict.column("id").doUpdateSet(update));
});

/** Says whether anything changed. */
async function storeMessages(
  { db: trx, engine }: Store,
  session: SessionRow,
  read: TranscriptRead,
  payerAt: (at: number) => string,
): Promise<boolean> {
  const { id: sessionId } = session;
  const revision = session.revision + 1;
  const { stored, positions } = await planPositions(trx, sessionId, read);
  const before = new Map(stored.map((row) => [row.id, row]));
  const listed = new Map(read.messages.map((message) => [message.row.id, message]));

  const bodies = await openBodies(trx, sessionId, stored);
  const rewritten = [...listed.values()].filter(({ row, json }) => {
    const old = before.get(row.id);
    return !old || !bodies.holds(old, json);
  });
  await removeDocs(
    trx,
    rewritten.map(({ row }) => before.get(row.id)?.searchId),
  );
  const docs = rewritten.flatMap(({ row: { id, createdAt }, indexed }) =>
    indexed
      ? { sessionId, shareId: null, messageId: id, payer: payerAt(createdAt), at: createdAt, indexed }
      : [],
  );
  const docIds = new Map((await addDocs(trx, engine, docs)).map((id, index) => [docs[index]?.messageId, id]));

  const toWrite = new Set(rewritten);
  const changed = [...listed.values()].flatMap((message): MessageRow[] => {
    const { row, json } = message;
    const position = positions.get(row.id) ?? 0;
    const old = before.get(row.id);
    if (old && !toWrite.has(message))
      return old.position === position && !old.removed
        ? []
        : [{ ...old, position, revision, removed: 0, ...row }];
    const { block, line } = old ? bodies.replace(old, json) : bodies.append(json);
    return [{ position, revision, removed: 0, searchId: docIds.get(row.id) ?? null, block, line, ...row }];
  });
  await bodies.save();
  await upsertMessages(trx, changed);

  const dropped = stored.filter(
    (row) => !listed.has(row.id) && (!row.removed || row.position !== positions.get(row.id)),
  );
  for (const { id } of dropped) {
    await trx
      .updateTable("messages")
      .set({ removed: 1, revision, position: positions.get(id) })
      .where("id", "=", id)
      .execute();
  }
  return changed.length + dropped.length > 0;
}

async function totalsOf(trx: Db, session: SessionRow, { total }: RemoteSession) {
  const own = trx.selectFrom("messages").where("sessionId", "=", session.id);
  const { cost } = await own.select(sql<number>`coalesce(sum(cost), 0)`.as("cost")).executeTakeFirstOrThrow();
  const first = total && (await own.select("createdAt").orderBy("position").limit(1).executeTakeFirst());
  if (!total || (total.countsCopies && first && isCopy(session, first.createdAt))) return { cost };
  const reported = toStoredSpend(total.cost, total.tokens);
  return { cost: Math.max(cost, reported.cost), reportedSpend: JSON.stringify(reported) };
}

/**
 * Stores messages, their usage and the fingerprint in one transaction, so a crash leaves the session
 * either done or still to do. Says whether the transcript changed.
 */
export function storeTranscript(store: Store, session: SessionRow, read: TranscriptRead): Promise<boolean> {
  const { messages, remote } = read;
  return write(store, async (trx) => {
    // Read again, since it may have been purged while its messages were fetched. Its spend still counts.
    const purged = await isPurged(trx, session);
    const prompts = messages.flatMap(({ row, textHash }) =>
      textHash && !purged ? { ...row, textHash } : [],
    );
    const payerAt = await attributePrompts(trx, session, prompts);
    const changed = !purged && (await storeMessages({ ...store, db: trx }, session, read, payerAt));
    const entries = messages.flatMap((message) => message.entries);
    for (const entry of entries) entry.payer = payerAt(entry.at);
    await recordUsage(trx, entries);
    await recordUses(
      trx,
      messages.flatMap((message) => message.uses),
    );
    await updateSessions(trx, [session.id], {
      ...(!purged && (await totalsOf(trx, session, remote))),
      revision: session.revision + flag(changed),
      syncedFingerprint: remote.fingerprint,
      problem: null,
      failed: flag(messages.at(-1)?.failed),
      // Prompts can queue up behind the call that waits.
      unfinished: flag(
        messages.at(-1)?.isPrompt || messages.findLast((message) => message.model)?.finished === false,
      ),
      model: messages.findLast((message) => message.model)?.model ?? session.model,
    });
    await recordUnitemisedSpend(trx, session.opencodeId);
    return changed;
  });
}

/** Which of these messages, by opencode's ids, the archive has. */
export async function findStoredMessages(
  db: Db,
  sessionId: string,
  opencodeIds: string[],
): Promise<Set<string>> {
  const ids = opencodeIds.map((id) => messageIdOf(sessionId, id));
  const rows = await db.selectFrom("messages").select("opencodeId").where("id", "in", ids).execute();
  return new Set(rows.map((row) => row.opencodeId));
}

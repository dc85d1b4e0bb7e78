import { readStored, type StoredMessage } from "../archive/message-bodies";
import { isAmong, type Store } from "../db/helpers";
import type { Db, SearchDocRow } from "../db/schema";
import { contentOf } from "../sessions/read-messages";
import { unpackMessage } from "../shares/copy-transcript";
import { textIndexes } from "./engines";
import { indexMessage } from "./texts";
import { toIndexed } from "./tokens";

const batchSize = 40;

async function indexedOf(
  db: Db,
  { sessionId, shareId, messageId }: SearchDocRow,
  stored: StoredMessage[],
): Promise<string | undefined> {
  if (messageId === null) {
    const row = await db
      .selectFrom(shareId ? "shares" : "sessions")
      .select("title")
      .where("id", "=", shareId ?? sessionId)
      .executeTakeFirst();
    return row && toIndexed([row.title], []);
  }
  if (shareId) {
    const row = await db
      .selectFrom("shareMessages")
      .select("body")
      .where((eb) => eb.and({ shareId, id: messageId }))
      .executeTakeFirst();
    return row && indexMessage(unpackMessage(row), shareId);
  }
  const row = stored.find(({ id }) => id === messageId);
  return row && indexMessage(contentOf(row), sessionId ?? "");
}

/** Gives each row of `searchDocs` its tokens, where none has any yet. */
export async function rebuildIndex({ db, engine }: Store): Promise<void> {
  for (let after = -1; ;) {
    const rows = await db
      .selectFrom("searchDocs")
      .select(["id", "sessionId", "shareId", "messageId", "payer"])
      .where("id", ">", after)
      .orderBy("id")
      .limit(batchSize)
      .execute();
    const last = rows.at(-1);
    if (!last) return;
    const messageIds = rows.flatMap(({ messageId }) => messageId ?? []);
    const stored = await readStored(db, db.selectFrom("messages").where(isAmong("id", messageIds)));
    const docs = [];
    for (const row of rows) {
      const indexed = await indexedOf(db, row, stored);
      if (indexed) docs.push({ id: row.id, indexed });
    }
    await textIndexes[engine].add(db, docs);
    after = last.id;
  }
}

import { randomInt } from "node:crypto";
import { bulkInsert } from "../db/bulk-insert";
import { batches } from "../db/helpers";
import type { Db, Engine, SearchDocRow } from "../db/schema";
import { textIndexes } from "./engines";

// A document's id is its time, so the index gives the newest first without sorting, however many match.

/** Titles lie above all messages, and so come first. */
export const titleBand = 2 ** 45;

/** Coarse, since small gaps between ids make a small index. */
export const idAt = (at: number) => Math.min(Math.max(Math.floor(at / 64), 0), titleBand / 2);

export interface Doc extends Omit<SearchDocRow, "id"> {
  at: number;
  indexed: string;
}

const insertDocs = bulkInsert<SearchDocRow>((db, rows) => db.insertInto("searchDocs").values(rows));

/** One whose id is taken, as a fork's copy finds it, moves on a little. */
async function allocateIds(trx: Db, wanted: number[]): Promise<number[]> {
  const ids = [...wanted];
  const taken = new Set<number>();
  let open = [...ids.keys()];
  for (let reach = 4; open.length > 0; reach *= 4) {
    for (const batch of batches(open.map((index) => ids[index] as number)))
      for (const { id } of await trx.selectFrom("searchDocs").select("id").where("id", "in", batch).execute())
        taken.add(id);
    open = open.filter((index) => {
      const id = ids[index] as number;
      if (taken.has(id)) ids[index] = id + randomInt(1, reach);
      taken.add(id);
      return ids[index] !== id;
    });
  }
  return ids;
}

/** Returns their ids, in the same order. */
export async function addDocs(trx: Db, engine: Engine, docs: Doc[]): Promise<number[]> {
  if (docs.length === 0) return [];
  const ids = await allocateIds(
    trx,
    docs.map(({ at, messageId }) => idAt(at) + (messageId === null ? titleBand : 0)),
  );
  const sorted = docs.map((doc, index) => ({ ...doc, id: ids[index] as number })).sort((a, b) => a.id - b.id);
  await insertDocs(
    trx,
    sorted.map(({ id, sessionId, shareId, messageId, payer }) => ({
      id,
      sessionId,
      shareId,
      messageId,
      payer,
    })),
  );
  await textIndexes[engine].add(trx, sorted);
  return ids;
}

export async function removeDocs(trx: Db, ids: (number | null | undefined)[]): Promise<void> {
  for (const batch of batches(ids.filter((id) => typeof id === "number")))
    await trx.deleteFrom("searchDocs").where("id", "in", batch).execute();
}

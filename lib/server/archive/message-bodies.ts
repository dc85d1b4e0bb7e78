import type { SelectQueryBuilder } from "kysely";
import { batches, fromInsert } from "../db/helpers";
import type { Db, MessageRow, Tables } from "../db/schema";
import { compress, decompress } from "./compression";

// Neighbouring messages share a block, a line of JSON each. That halves their size, and compresses three times as fast.
// A message keeps its line for good, so a reader that meets a newer block still finds it.

const blockLength = 128_000;

export type Line = Pick<MessageRow, "block" | "line">;

async function readBlocks(db: Db, sessionId: string, numbers: number[]): Promise<Map<number, string[]>> {
  const blocks = new Map<number, string[]>();
  for (const batch of batches([...new Set(numbers)])) {
    const rows = await db
      .selectFrom("blocks")
      .select(["number", "body"])
      .where("sessionId", "=", sessionId)
      .where("number", "in", batch)
      .execute();
    for (const { number, body } of rows) blocks.set(number, decompress(body).split("\n"));
  }
  return blocks;
}

export type StoredMessage = MessageRow & { body: unknown };

/** Adds to each row its message, in its server's own shape. One that was purged meanwhile is left out. */
export async function withBodies(db: Db, rows: MessageRow[]): Promise<StoredMessage[]> {
  const sessions = new Map<string, Map<number, string[]>>();
  for (const [id, own] of Map.groupBy(rows, ({ sessionId }) => sessionId))
    sessions.set(
      id,
      await readBlocks(
        db,
        id,
        own.map(({ block }) => block),
      ),
    );
  return rows.flatMap((row) => {
    const json = sessions.get(row.sessionId)?.get(row.block)?.[row.line];
    return json ? { ...row, body: JSON.parse(json) } : [];
  });
}

export const readStored = async (db: Db, messages: SelectQueryBuilder<Tables, "messages", object>) =>
  withBodies(db, await messages.selectAll().execute());

/** For writing a session's bodies, of which those at `known` may be replaced. */
export async function openBodies(trx: Db, sessionId: string, known: Line[]) {
  const newest = await trx
    .selectFrom("blocks")
    .select("number")
    .where("sessionId", "=", sessionId)
    .orderBy("number", "desc")
    .limit(1)
    .executeTakeFirst();
  let last = newest?.number ?? 0;
  const blocks = await readBlocks(trx, sessionId, newest ? [last, ...known.map(({ block }) => block)] : []);
  const linesOf = (block: number) => blocks.getOrInsert(block, []);
  const changed = new Set<number>();

  return {
    holds: ({ block, line }: Line, json: string) => linesOf(block)[line] === json,
    replace({ block, line }: Line, json: string): Line {
      linesOf(block)[line] = json;
      changed.add(block);
      return { block, line };
    },
    append(json: string): Line {
      const used = linesOf(last).reduce((sum, line) => sum + line.length, 0);
      if (used > 0 && used + json.length > blockLength) last++;
      return this.replace({ block: last, line: linesOf(last).length }, json);
    },
    async save(): Promise<void> {
      for (const number of changed)
        await trx
          .insertInto("blocks")
          .values({ sessionId, number, body: compress(linesOf(number).join("\n")) })
          .onConflict((conflict) =>
            conflict.columns(["sessionId", "number"]).doUpdateSet(fromInsert(["body"])),
          )
          .execute();
    },
  };
}

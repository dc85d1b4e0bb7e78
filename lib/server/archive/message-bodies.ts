import type { SelectQueryBuilder } from "kysely";
import { batches, fromInsert } from "../db/helpers";
import type { Db, MessageRow, Tables } from "../db/schema";
import { compress, decompress } from "./compression";

// Neighbouring messages share a block, a line of JSON each. That halves their size, and compresses three times as fast.
// A message keeps its line for good, so a reader that meets a newer block still finds it.

const blockLength = 128_000;
const lineFeed = 0x0a;

export type Line = Pick<MessageRow, "block" | "line">;

function splitLines(bytes: Buffer): Buffer[] {
  const lines = [];
  let start = 0;
  for (let end = bytes.indexOf(lineFeed); end >= 0; start = end + 1, end = bytes.indexOf(lineFeed, start))
    lines.push(bytes.subarray(start, end));
  return [...lines, bytes.subarray(start)];
}

/** One at a time and as bytes, since a reader often wants one line from each of very many. */
async function* readBlocks(db: Db, sessionId: string, numbers: number[]) {
  for (const batch of batches([...new Set(numbers)])) {
    const rows = await db
      .selectFrom("blocks")
      .select(["number", "body"])
      .where("sessionId", "=", sessionId)
      .where("number", "in", batch)
      .execute();
    for (const { number, body } of rows) yield { number, lines: splitLines(decompress(body)) };
  }
}

export type StoredMessage = MessageRow & { body: unknown };

/** Adds to each row its message, in its server's own shape. One that was purged meanwhile is left out. */
export async function withBodies(db: Db, rows: MessageRow[]): Promise<StoredMessage[]> {
  const bodies = new Map<MessageRow, unknown>();
  for (const [sessionId, own] of Map.groupBy(rows, (row) => row.sessionId)) {
    const byBlock = Map.groupBy(own, ({ block }) => block);
    for await (const { number, lines } of readBlocks(db, sessionId, [...byBlock.keys()]))
      for (const row of byBlock.get(number) ?? []) {
        const json = lines[row.line]?.toString();
        if (json) bodies.set(row, JSON.parse(json));
      }
  }
  return rows.flatMap((row) => (bodies.has(row) ? { ...row, body: bodies.get(row) } : []));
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
  const blocks = new Map<number, string[]>();
  const wanted = newest ? [last, ...known.map(({ block }) => block)] : [];
  for await (const { number, lines } of readBlocks(trx, sessionId, wanted))
    blocks.set(number, lines.map(String));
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

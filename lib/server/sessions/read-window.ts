import { type RawBuilder, sql } from "kysely";
import type { WindowQuery } from "@/lib/contracts/transcript";
import { readCursor, toPage } from "../db/helpers";

/** The messages of one transcript, wherever they are stored. */
interface Stored<Row> {
  positionOf(messageId: string): Promise<{ position: number } | undefined>;
  read(within: RawBuilder<boolean>, order: "asc" | "desc", limit: number): Promise<Row[]>;
}

const lastPosition = 2 ** 31 - 1;
const positionIn = (cursor: string) => Math.max(-1, Math.min(readCursor(cursor)[0], lastPosition - 1));

/** A page, oldest first: the newest messages, those before a cursor, or those from some message on. */
export async function readWindow<Row extends { position: number }>(
  { positionOf, read }: Stored<Row>,
  { limit, cursor, from, after }: WindowQuery,
) {
  const pageOf = (rows: Row[]) => toPage(rows, limit, (row) => [row.position, ""]);
  let first = from === "start" ? 0 : undefined;
  if (after) first = positionIn(after) + 1;
  else if (from && first === undefined) first = (await positionOf(from))?.position;

  if (first === undefined || cursor) {
    const { items, nextCursor } = pageOf(
      await read(sql`position < ${cursor ? positionIn(cursor) : lastPosition}`, "desc", limit + 1),
    );
    return { rows: items.reverse(), nextCursor, laterCursor: null };
  }
  const { items, nextCursor } = pageOf(await read(sql`position >= ${first}`, "asc", limit + 1));
  return { rows: items, nextCursor: first > 0 ? `${first}.` : null, laterCursor: nextCursor };
}

import { type RawBuilder, sql } from "kysely";
import { AppError } from "@/lib/contracts/errors";
import type { Page } from "@/lib/contracts/paging";
import type { Db, Engine } from "./schema";

export interface Store {
  db: Db;
  engine: Engine;
}

/** Until its transaction ends, PostgreSQL reads by index, also where it has no statistics yet, and compiles nothing. */
export const byIndex = sql`set_config('enable_seqscan', 'off', true), set_config('jit', 'off', true)`;

/**
 * One writer at a time, as SQLite has anyway. The ledger reads before it writes, so two PostgreSQL
 * transactions side by side could each count the same call.
 */
export function write<Result>({ db, engine }: Store, change: (trx: Db) => Promise<Result>): Promise<Result> {
  return db.transaction().execute(async (trx) => {
    // A replica that freezes here loses its turn, or it would hold up all others.
    if (engine === "postgres")
      await sql`select ${byIndex}, set_config('idle_in_transaction_session_timeout', '15s', true), pg_advisory_xact_lock(4700)`.execute(
        trx,
      );
    return change(trx);
  });
}

/** Small slices: each length is a statement of its own, and few enough of them stay prepared. */
export function* batches<Item>(items: readonly Item[], size = 40): Generator<Item[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}

/** PostgreSQL refuses NUL in text, and titles and tool names can hold anything. */
export const withoutNul = (value: unknown) =>
  typeof value === "string" && value.includes("\0") ? value.replaceAll("\0", "") : value;

/** `in ()` is a syntax error on PostgreSQL. */
export function isAmong(column: string, values: readonly string[]): RawBuilder<boolean> {
  return values.length > 0 ? sql`${sql.ref(column)} in (${sql.join(values)})` : sql`1 = 0`;
}

/** For an upsert: sets each column to the value that was to be inserted. */
export function fromInsert<Column extends string>(columns: readonly Column[]) {
  const entries = columns.map((column) => [column, sql.ref(`excluded.${column}`)]);
  return Object.fromEntries(entries) as Record<Column, RawBuilder<never>>;
}

export type Cursor = [order: number, id: string];

export function readCursor(cursor: string): Cursor {
  const [, order, id = ""] = /^(-?\d{1,16})\.([\w-]*)$/.exec(cursor) ?? [];
  if (!order) throw new AppError("bad_request", "The cursor is not one that this list gave out.");
  return [Number(order), id];
}

/** Rows past the cursor, for a list ordered by these two columns. */
export function isPast(cursor: string | undefined, columns: [string, string], direction: "asc" | "desc") {
  if (!cursor) return sql<boolean>`1 = 1`;
  const past = sql.raw(direction === "asc" ? ">" : "<");
  const [order, id] = readCursor(cursor);
  // Or PostgreSQL would take the column's type, which a made-up cursor can overflow.
  return sql<boolean>`(${sql.join(columns.map(sql.ref))}) ${past} (cast(${order} as bigint), ${id})`;
}

/** Takes rows read with `limit + 1`; the extra one shows that there is a next page. */
export function toPage<Row>(rows: Row[], limit: number, cursorOf: (row: Row) => Cursor): Page<Row> {
  const items = rows.slice(0, limit);
  const last = items.at(-1);
  return { items, nextCursor: last && rows.length > limit ? cursorOf(last).join(".") : null };
}

/** The same paging for a short list that is already in memory. */
export function slicePage<Item>(
  all: Item[],
  { limit, cursor }: { limit: number; cursor?: string },
): Page<Item> {
  const start = cursor ? Math.max(0, readCursor(cursor)[0]) : 0;
  return toPage(all.slice(start, start + limit + 1), limit, () => [start + limit, ""]);
}

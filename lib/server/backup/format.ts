import { type Kysely, sql } from "kysely";
import { z } from "zod";
import type { Store } from "../db/helpers";
import type { Db } from "../db/schema";

// A backup is gzipped JSON lines: a header, batches of one table's rows, and an end mark.

export const headerSchema = z.object({
  format: z.literal("wheelhouse-backup"),
  /** The last migration that its database had, which says what the rows look like. */
  migration: z.string(),
  keyCheck: z.string(),
  createdAt: z.number(),
});
export type Header = z.infer<typeof headerSchema>;

export type Row = Record<string, unknown>;

export const untyped = (db: Db) => db as unknown as Kysely<Record<string, Row>>;

export const entrySchema = z.union([
  z.object({ table: z.string(), rows: z.array(z.record(z.string(), z.unknown())) }),
  z.object({ end: z.literal(true), rows: z.number() }),
]);

/** What both engines take for a value that one of them gave. */
export function toPortable(value: unknown): unknown {
  if (value instanceof Uint8Array) return { base64: Buffer.from(value).toString("base64") };
  if (value instanceof Date) return value.toISOString();
  return typeof value === "boolean" ? Number(value) : value;
}

export const fromPortable = (value: unknown) =>
  typeof value === "object" && value !== null && "base64" in value
    ? Buffer.from(`${value.base64}`, "base64")
    : value;

const referredTo = ["users", "servers", "sessions", "shares", "channels"];

/** Those that others refer to come first. The search index is left out, and built anew for the engine that gets it. */
export async function listTables({ db, engine }: Store): Promise<{ name: string; columns: string[] }[]> {
  const schema =
    engine === "postgres" &&
    (await sql<{ name: string }>`select current_schema() as name`.execute(db)).rows[0]?.name;
  const rank = (name: string) => (referredTo.includes(name) ? referredTo.indexOf(name) : referredTo.length);
  return (await db.introspection.getTables())
    .filter((table) => (!schema || table.schema === schema) && !/^(searchText|parcels$)/.test(table.name))
    .map(({ name, columns }) => ({
      name,
      columns: columns
        .map((column) => column.name)
        .filter((column) => name !== "searchDocs" || column !== "tokens"),
    }))
    .sort((a, b) => rank(a.name) - rank(b.name));
}

import { Readable, type Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { sql } from "kysely";
import { AppError } from "@/lib/contracts/errors";
import type { Store } from "../db/helpers";
import { findMigration } from "../db/migrate";
import { readSetting } from "../db/settings";
import { type Header, listTables, type Row, toPortable, untyped } from "./format";

// JSON leaves these as they are, and newer versions of Node take them for line ends.
const lineSeparators = /[\u2028\u2029]/g;
const batchRows = 200;
const batchLength = 1_000_000;

async function* readRows({ db, engine }: Store, table: string, columns: string[]): AsyncGenerator<Row> {
  const query = untyped(db).selectFrom(table).select(columns);
  if (engine === "sqlite") return yield* query.stream();
  await sql`declare backup no scroll cursor for ${query}`.execute(db);
  for (let isFull = true; isFull;) {
    const { rows } = await sql<Row>`fetch ${sql.lit(batchRows)} from backup`.execute(db);
    isFull = rows.length === batchRows;
    yield* rows;
  }
  await sql`close backup`.execute(db);
}

async function* writeLines(store: Store, total: { rows: number }): AsyncGenerator<string> {
  const migration = await findMigration(store.db);
  if (!migration) throw new AppError("not_found", "This database holds no Wheelhouse.");
  const keyCheck = (await readSetting(store.db, "keyCheck")) ?? "";
  const header: Header = { format: "wheelhouse-backup", migration, keyCheck, createdAt: Date.now() };
  yield `${JSON.stringify(header)}\n`;

  for (const { name, columns } of await listTables(store)) {
    const batch: string[] = [];
    let length = 0;
    const flush = () => `{"table":${JSON.stringify(name)},"rows":[${batch.splice(0).join()}]}\n`;
    for await (const row of readRows(store, name, columns)) {
      const json = JSON.stringify(
        Object.fromEntries(columns.map((column) => [column, toPortable(row[column])])),
      ).replace(lineSeparators, (found) => `\\u${found.charCodeAt(0).toString(16)}`);
      length = (batch.length === 0 ? 0 : length) + json.length;
      total.rows++;
      if (batch.push(json) === batchRows || length > batchLength) yield flush();
    }
    if (batch.length > 0) yield flush();
  }
  yield `${JSON.stringify({ end: true, rows: total.rows })}\n`;
}

/** Of one moment, whatever is written meanwhile. Returns the number of rows. */
export async function writeBackup({ db, engine }: Store, to: Writable): Promise<number> {
  const total = { rows: 0 };
  await db.transaction().execute(async (trx) => {
    if (engine === "postgres")
      await sql`set transaction isolation level repeatable read, read only`.execute(trx);
    // Transcripts are compressed already.
    await pipeline(Readable.from(writeLines({ db: trx, engine }, total)), createGzip({ level: 1 }), to);
  });
  return total.rows;
}

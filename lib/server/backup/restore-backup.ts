import { createInterface } from "node:readline";
import { pipeline, type Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { sql } from "kysely";
import { AppError, messageOf } from "@/lib/contracts/errors";
import { bulkInsert } from "../db/bulk-insert";
import { type Store, write } from "../db/helpers";
import { findMigration, migrate, migrationNames } from "../db/migrate";
import { rebuildIndex } from "../search/rebuild-index";
import { entrySchema, fromPortable, headerSchema, listTables, type Row, untyped } from "./format";

const damaged = () =>
  new AppError("invalid", "This is not a whole Wheelhouse backup, so nothing was restored.");

async function* readLines(from: Readable): AsyncGenerator<unknown, undefined> {
  try {
    const input = pipeline(from, createGunzip(), () => {});
    for await (const line of createInterface({ input, crlfDelay: Infinity })) yield JSON.parse(line);
  } catch {
    throw damaged();
  }
}

const setAtStart = ["links", "settings"] as const;

/** One that was only started, and printed its first link, counts as new. */
async function requireNew(store: Store): Promise<void> {
  for (const { name } of await listTables(store))
    if (
      !setAtStart.some((each) => each === name) &&
      (await sql`select 1 from ${sql.id(name)} limit 1`.execute(store.db)).rows.length > 0
    )
      throw new AppError(
        "conflict",
        "This database is not empty, and a restore replaces nothing. Give a new one.",
      );
}

async function loadRows(store: Store, lines: AsyncGenerator<unknown>): Promise<number> {
  const tables = new Map(
    (await listTables(store)).map(({ name, columns }) => {
      const insert = bulkInsert<Row>((db, rows) => untyped(db).insertInto(name).values(rows));
      return [
        name,
        (rows: Row[]) =>
          insert(
            store.db,
            rows.map((row) =>
              Object.fromEntries(columns.map((column) => [column, fromPortable(row[column] ?? null)])),
            ),
          ),
      ];
    }),
  );
  let [loaded, promised] = [0, -1];
  for await (const line of lines) {
    const { data: entry } = entrySchema.safeParse(line);
    if (entry && "end" in entry) {
      promised = entry.rows;
      continue;
    }
    const insert = entry && tables.get(entry.table);
    if (!insert) throw damaged();
    await insert(entry.rows).catch((error) => {
      throw new AppError(
        "invalid",
        `The database refused the backup's ${entry.table} (${messageOf(error)}), so nothing was restored.`,
      );
    });
    loaded += entry.rows.length;
  }
  if (loaded !== promised) throw damaged();
  return loaded;
}

/** All or nothing. `keyCheck` is that of the key which will open it, unless that does not matter. Returns the number of rows. */
export async function restoreBackup(
  store: Store,
  from: Readable,
  keyCheck: string | undefined,
): Promise<number> {
  const lines = readLines(from);
  const { data: header } = headerSchema.safeParse((await lines.next()).value);
  if (!header) throw damaged();
  const { migration } = header;
  if (!migrationNames.includes(migration))
    throw new AppError("invalid", "This backup was made by a later Wheelhouse; upgrade this one first.");
  if (keyCheck !== undefined && keyCheck !== header.keyCheck)
    throw new AppError(
      "invalid",
      "This backup was made with another key. Copy its secret.key into the data directory or set WHEELHOUSE_SECRET, or else give --without-key.",
    );

  await requireNew(store);
  if (((await findMigration(store.db)) ?? "") > migration)
    throw new AppError(
      "conflict",
      "This backup is from an earlier Wheelhouse, so it needs a database that none has opened yet.",
    );
  await migrate(store.db, store.engine, migration);
  const rows = await write(store, async (trx) => {
    for (const table of setAtStart) await trx.deleteFrom(table).execute();
    const loaded = await loadRows({ ...store, db: trx }, lines);
    await rebuildIndex({ ...store, db: trx });
    return loaded;
  });
  await migrate(store.db, store.engine);
  return rows;
}

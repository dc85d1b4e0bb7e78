import SqliteDatabase from "better-sqlite3";
import {
  type Dialect,
  Kysely,
  PostgresDialect,
  PostgresQueryCompiler,
  SqliteDialect,
  type SqliteStatement,
  sql,
} from "kysely";
import pg from "pg";
import QuickLRU from "quick-lru";
import { type Store, withoutNul } from "./helpers";
import { migrate } from "./migrate";
import type { Db } from "./schema";

export type DatabaseLocation = { engine: "sqlite"; file: string } | { engine: "postgres"; url: string };

function sqlite(file: string): Dialect {
  const database = new SqliteDatabase(file, { timeout: 5000 });
  // A typical message is a third of the default page, which leaves much of each one empty.
  database.pragma("page_size = 8192");
  database.pragma("journal_mode = wal");
  database.pragma("synchronous = normal");
  // Each checkpoint waits for the disk, and at the default of 1,000 pages a first sync makes hundreds.
  database.pragma("wal_autocheckpoint = 5000");
  // The built-in one folds only ASCII.
  database.function("lower", { deterministic: true }, (text) => String(text).toLowerCase());
  // Kysely prepares each query anew, and a dropped statement holds its memory until a full collection.
  const statements = new QuickLRU<string, SqliteDatabase.Statement>({ maxSize: 400 });
  function prepare(text: string): SqliteStatement {
    const statement = statements.get(text) ?? database.prepare(text);
    statements.set(text, statement);
    return statement;
  }
  return new SqliteDialect({ database: { prepare, close: () => database.close() } });
}

class NulStrippingCompiler extends PostgresQueryCompiler {
  protected override addParameter(parameter: unknown): void {
    super.addParameter(withoutNul(parameter));
  }
}

function postgres(connectionString: string): Dialect {
  const types = new pg.TypeOverrides();
  // pg would return these as strings. Ours stay below 2^53.
  types.setTypeParser(pg.types.builtins.INT8, Number);
  types.setTypeParser(pg.types.builtins.NUMERIC, Number);
  const pool = new pg.Pool({
    connectionString,
    types,
    connectionTimeoutMillis: 10_000,
    keepAlive: true,
  });
  // The pool replaces a connection that breaks; unheard, these events would end the process.
  pool.on("error", () => {}).on("connect", (client) => client.on("error", () => {}));
  const dialect = new PostgresDialect({ pool });
  dialect.createQueryCompiler = () => new NulStrippingCompiler();
  return dialect;
}

async function connect(location: DatabaseLocation, prepare: (db: Db) => Promise<unknown>): Promise<Store> {
  const dialect = location.engine === "sqlite" ? sqlite(location.file) : postgres(location.url);
  const db: Db = new Kysely({ dialect });
  try {
    await prepare(db);
  } catch (error) {
    await db.destroy();
    throw error;
  }
  return { db, engine: location.engine };
}

export const openDatabase = (location: DatabaseLocation) =>
  connect(location, (db) => migrate(db, location.engine));

/** As it is, without migrating it. */
export const reachDatabase = (location: DatabaseLocation) =>
  connect(location, (db) => sql`select 1`.execute(db));

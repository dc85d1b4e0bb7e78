import { type Dialect, Kysely, PostgresDialect, PostgresQueryCompiler, sql } from "kysely";
import pg from "pg";
import { type Store, withoutNul } from "./helpers";
import { migrate } from "./migrate";
import type { Db } from "./schema";
import { openSqlite } from "./sqlite";

export type DatabaseLocation = { engine: "sqlite"; file: string } | { engine: "postgres"; url: string };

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
  const dialect = location.engine === "sqlite" ? openSqlite(location.file) : postgres(location.url);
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

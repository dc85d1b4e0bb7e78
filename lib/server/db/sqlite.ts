import { DatabaseSync, type SQLInputValue } from "node:sqlite";
import { type Dialect, SqliteAdapter, SqliteDialect, type SqliteStatement } from "kysely";
import QuickLRU from "quick-lru";

const settings = `
  pragma journal_mode = wal;
  pragma synchronous = normal;
  -- Each checkpoint waits for the disk, and at the default of 1,000 pages a first sync makes hundreds.
  pragma wal_autocheckpoint = 10000;
  pragma cache_size = -16000;
`;

/** Kysely would otherwise record a migration apart from its changes, and a crash between the two stops every later start. */
class TransactionalAdapter extends SqliteAdapter {
  override get supportsTransactionalDdl(): boolean {
    return true;
  }
}

/** Node's own SQLite, in the shape that Kysely's dialect asks for. */
export function openSqlite(file: string): Dialect {
  const database = new DatabaseSync(file, { timeout: 5000 });
  database.exec(settings);
  // The built-in one folds only ASCII.
  database.function("lower", { deterministic: true }, (text) => String(text).toLowerCase());
  // Kysely prepares each query anew, and a dropped statement holds its memory until a full collection.
  const statements = new QuickLRU<string, SqliteStatement>({ maxSize: 400 });

  function prepare(text: string): SqliteStatement {
    const statement = database.prepare(text, { returnArrays: true, readBigInts: true });
    const names = statement.columns().map(({ name }) => name);
    // Node's own rows have no prototype, which React refuses to send to a browser.
    function toRow(cells: Record<number, unknown>) {
      const row: Record<string, unknown> = {};
      for (const [index, name] of names.entries()) {
        const cell = cells[index];
        // Read as a number, a sum past 2^53 would throw.
        row[name] = typeof cell === "bigint" ? Number(cell) : cell;
      }
      return row;
    }
    const prepared: SqliteStatement = {
      reader: names.length > 0,
      all: (values) => statement.all(...(values as SQLInputValue[])).map(toRow),
      run: (values) => statement.run(...(values as SQLInputValue[])),
      iterate: (values) => statement.iterate(...(values as SQLInputValue[])).map(toRow),
    };
    statements.set(text, prepared);
    return prepared;
  }

  const dialect = new SqliteDialect({
    database: {
      prepare: (text) => statements.get(text) ?? prepare(text),
      close: () => database.close(),
      // A full disk rolls a transaction back by itself, and Kysely must then not try to.
      get inTransaction() {
        return database.isTransaction;
      },
    },
  });
  dialect.createAdapter = () => new TransactionalAdapter();
  return dialect;
}

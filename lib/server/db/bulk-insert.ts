import type { Compilable, CompiledQuery } from "kysely";
import { batches, withoutNul } from "./helpers";
import type { Db } from "./schema";

/**
 * An insert of many rows that is built once per batch size, because Kysely takes longer to build one than SQLite
 * takes to run it. `build` must bind the rows' values and nothing else.
 */
export function bulkInsert<Row extends object>(build: (db: Db, rows: Row[]) => Compilable) {
  // By engine, whose placeholders differ, and then by size.
  const built = new WeakMap<object, Map<number, { query: CompiledQuery; columns: (keyof Row)[] }>>();

  return async (db: Db, rows: Row[]): Promise<void> => {
    const engine = db.getExecutor().adapter.constructor;
    const bySize = built.get(engine) ?? new Map();
    built.set(engine, bySize);
    for (const batch of batches(rows)) {
      const { query, columns } = bySize.get(batch.length) ?? {
        query: build(db, batch).compile(),
        columns: Object.keys(batch[0] ?? {}),
      };
      bySize.set(batch.length, { query, columns });
      const parameters = [];
      for (const row of batch)
        for (const column of columns) parameters.push(withoutNul(row[column as keyof Row]));
      await db.executeQuery({ ...query, parameters });
    }
  };
}

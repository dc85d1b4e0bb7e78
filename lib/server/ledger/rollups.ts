import { sql } from "kysely";
import { bulkInsert } from "../db/bulk-insert";
import { batches } from "../db/helpers";
import { type Db, dimensions, type LedgerRow, type Measures, measures, type RollupRow } from "../db/schema";

export const quarterMs = 15 * 60_000;

type RollupTable = "usageRollups" | "toolRollups";

export function noMeasures(): Measures {
  return {
    calls: 0,
    toolCalls: 0,
    errors: 0,
    durationMs: 0,
    cost: 0,
    input: 0,
    output: 0,
    reasoning: 0,
    cacheRead: 0,
    cacheWrite: 0,
  };
}

function adderFor(table: RollupTable) {
  const sums = measures.map((name) => [name, sql.raw(`"${table}"."${name}" + excluded."${name}"`)]);
  return bulkInsert<RollupRow>((db, rows) =>
    db
      .insertInto(table)
      .values(rows)
      .onConflict((conflict) =>
        conflict.columns(["quarter", ...dimensions]).doUpdateSet(Object.fromEntries(sums)),
      ),
  );
}

const adders = { usageRollups: adderFor("usageRollups"), toolRollups: adderFor("toolRollups") };

async function addTo(trx: Db, table: RollupTable, rows: RollupRow[]): Promise<void> {
  await adders[table](trx, rows);
  const lowered = rows.filter((row) => measures.some((measure) => row[measure] < 0));
  for (const batch of batches(lowered)) {
    await trx
      .deleteFrom(table)
      .where(
        "quarter",
        "in",
        batch.map((row) => row.quarter),
      )
      .where((eb) => eb.and(noMeasures()))
      .execute();
  }
}

/** Keeps the rollups equal to the ledger's sums as rows come and go. */
export async function updateRollups(trx: Db, added: LedgerRow[], dropped: LedgerRow[]): Promise<void> {
  const changes = { usageRollups: new Map<string, RollupRow>(), toolRollups: new Map<string, RollupRow>() };

  function changeFor(table: RollupTable, { at, serverId, projectId, model, agent }: LedgerRow, tool: string) {
    const quarter = Math.floor(at / quarterMs);
    const key = [quarter, serverId, projectId, model, agent, tool].join("\n");
    const change = changes[table].get(key) ?? {
      quarter,
      serverId,
      projectId,
      model,
      agent,
      tool,
      ...noMeasures(),
    };
    changes[table].set(key, change);
    return change;
  }

  function count(row: LedgerRow, sign: 1 | -1): void {
    const change = changeFor(row.tool ? "toolRollups" : "usageRollups", row, row.tool);
    for (const measure of measures) change[measure] += sign * row[measure];
    if (row.tool) changeFor("usageRollups", row, "").toolCalls += sign;
  }

  for (const row of added) count(row, 1);
  for (const row of dropped) count(row, -1);
  await addTo(trx, "usageRollups", [...changes.usageRollups.values()]);
  await addTo(trx, "toolRollups", [...changes.toolRollups.values()]);
}

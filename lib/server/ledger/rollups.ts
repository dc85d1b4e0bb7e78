import { sql } from "kysely";
import { bulkInsert } from "../db/bulk-insert";
import { batches } from "../db/helpers";
import { type Db, flag } from "../db/schema";
import { type LedgerRow, type Measures, measures, type RollupRow, toolMeasures } from "../db/usage-schema";

export const quarterMs = 15 * 60_000;

/** Everything is summed by each of these numbers of quarter hours, so that any range reads few rows. */
export const spans = { longest: 256 * 96, long: 8 * 96, shortest: 1 };

export function noMeasures(): Measures {
  return {
    calls: 0,
    errors: 0,
    toolCalls: 0,
    toolErrors: 0,
    toolMs: 0,
    cost: 0,
    input: 0,
    output: 0,
    reasoning: 0,
    cacheRead: 0,
    cacheWrite: 0,
  };
}

const keyColumns = [
  "byTool",
  "span",
  "quarter",
  "sessionId",
  "serverId",
  "projectId",
  "payer",
  "model",
  "agent",
  "tool",
  "unpriced",
] as const;
const sums = Object.fromEntries(
  measures.map((name) => [name, sql.raw(`rollups."${name}" + excluded."${name}"`)]),
);

const addRows = bulkInsert<RollupRow>((db, rows) =>
  db
    .insertInto("rollups")
    .values(rows)
    .onConflict((conflict) => conflict.columns(keyColumns).doUpdateSet(sums)),
);

async function deleteEmptied(trx: Db, changes: RollupRow[]): Promise<void> {
  const lowered = changes.filter((row) => measures.some((measure) => row[measure] < 0));
  for (const batch of batches([...new Set(lowered.map(({ quarter }) => quarter))])) {
    await trx
      .deleteFrom("rollups")
      // Every value of the first two, which lets the primary key find the quarters.
      .where("byTool", "in", [0, 1])
      .where("span", "in", Object.values(spans))
      .where("quarter", "in", batch)
      .where((eb) => eb.and(noMeasures()))
      .execute();
  }
}

type Usage = Omit<RollupRow, "byTool" | "span" | "quarter">;

/** Sums usage by what sets one row of this span apart from another. */
function createSums(span: number) {
  const rows = new Map<string, RollupRow>();

  function add(
    usage: Usage,
    inQuarter: number,
    tool: string,
    sign: number,
    counted: readonly (keyof Measures)[] = measures,
  ): void {
    const { serverId, projectId, payer, model, agent, unpriced } = usage;
    const quarter = Math.floor(inQuarter / span) * span;
    const sessionId = span === spans.shortest ? usage.sessionId : "";
    const key = [quarter, sessionId, serverId, projectId, payer, model, agent, tool, unpriced].join("\n");
    const row = rows.getOrInsertComputed(key, () => ({
      byTool: flag(tool),
      span,
      quarter,
      sessionId,
      serverId,
      projectId,
      payer,
      model,
      agent,
      tool,
      unpriced,
      ...noMeasures(),
    }));
    for (const measure of counted) row[measure] += sign * usage[measure];
  }
  return { add, list: () => [...rows.values()] };
}

/** Keeps the rollups equal to the ledger's sums as rows come and go. */
export async function updateRollups(trx: Db, added: LedgerRow[], dropped: LedgerRow[]): Promise<void> {
  const shortest = createSums(spans.shortest);
  for (const row of added) shortest.add(row, row.at / quarterMs, row.tool, 1);
  for (const row of dropped) shortest.add(row, row.at / quarterMs, row.tool, -1);
  for (const row of shortest.list()) if (row.tool) shortest.add(row, row.quarter, "", 1, toolMeasures);

  const changes = Object.values(spans).flatMap((span) => {
    const summed = createSums(span);
    for (const row of shortest.list()) summed.add(row, row.quarter, row.tool, 1);
    return summed.list();
  });
  await addRows(trx, changes);
  await deleteEmptied(trx, changes);
}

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

/** Keeps the rollups equal to the ledger's sums as rows come and go. */
export async function updateRollups(trx: Db, added: LedgerRow[], dropped: LedgerRow[]): Promise<void> {
  const changes = new Map<string, RollupRow>();

  function add(
    row: LedgerRow,
    sign: number,
    span: number,
    tool: string,
    counted: readonly (keyof Measures)[],
  ): void {
    const { serverId, projectId, payer, model, agent, unpriced } = row;
    const quarter = Math.floor(row.at / quarterMs / span) * span;
    const sessionId = span === 1 ? row.sessionId : "";
    const key = [span, quarter, sessionId, serverId, projectId, payer, model, agent, tool, unpriced].join(
      "\n",
    );
    const change = changes.get(key) ?? {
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
    };
    changes.set(key, change);
    for (const measure of counted) change[measure] += sign * row[measure];
  }

  function count(row: LedgerRow, sign: 1 | -1): void {
    for (const span of Object.values(spans)) {
      add(row, sign, span, row.tool, measures);
      if (row.tool) add(row, sign, span, "", toolMeasures);
    }
  }

  for (const row of added) count(row, 1);
  for (const row of dropped) count(row, -1);
  await addRows(trx, [...changes.values()]);
  await deleteEmptied(trx, [...changes.values()]);
}

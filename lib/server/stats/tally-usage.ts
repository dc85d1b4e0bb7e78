import { sql } from "kysely";
import type { Figures, Group } from "@/lib/contracts/usage";
import { isAmong } from "../db/helpers";
import type { Db } from "../db/schema";
import { measures, type PriceRow } from "../db/usage-schema";
import { noMeasures } from "../ledger/rollups";
import { toDollars } from "../money";
import type { Grouper } from "./groupers";
import { readSessionUsage, rollUp, type SessionUsage, toSessionFigures } from "./session-usage";
import { type Grouped, type Selection, type Sums, sumUsage } from "./sum-usage";

interface Tally {
  groups: Group[];
  sums: Sums;
  estimate: number;
  sessions: SessionUsage[];
}

const newTally = (groups: Group[] = []): Tally => ({
  groups,
  sums: { ...noMeasures(), unpricedTokens: 0 },
  estimate: 0,
  sessions: [],
});

function addSums(sums: Sums, more: Sums): void {
  for (const name of measures) sums[name] += more[name];
  sums.unpricedTokens += more.unpricedTokens;
}

/** opencode too bills reasoning as output. */
function estimateOf({ input, output, reasoning, cacheRead, cacheWrite }: Sums, price: PriceRow): number {
  const perMillion =
    input * price.input +
    (output + reasoning) * price.output +
    cacheRead * price.cacheRead +
    cacheWrite * price.cacheWrite;
  return Math.round(perMillion / 1e6);
}

/** Sums the selection by these groups, with estimates for what is unpriced. */
export async function tallyUsage(db: Db, selection: Selection, groupers: Grouper[], withSessions = false) {
  const columns = groupers.map(({ column }) => column);
  const tallies = new Map<string, Tally>();
  const total = newTally();
  function tallyOf(row: Grouped): Tally {
    const groups = groupers.map(({ column, groupOf }) => groupOf(row[column]));
    const id = `${groups[0]?.key}\n${groups[1]?.key}`;
    const tally = tallies.get(id) ?? newTally(groups);
    tallies.set(id, tally);
    return tally;
  }

  for (const row of await sumUsage(db, selection, columns)) addSums(tallyOf(row).sums, row);

  const prices = new Map(
    (await db.selectFrom("prices").selectAll().execute()).map((row) => [row.model, row]),
  );
  const conditions = [
    ...selection.conditions,
    sql<boolean>`unpriced = 1`,
    isAmong("model", [...prices.keys()]),
  ];
  for (const row of prices.size > 0
    ? await sumUsage(db, { ...selection, conditions }, [...columns, "model"])
    : [])
    tallyOf(row).estimate += estimateOf(row, prices.get(row.model) as PriceRow);

  if (withSessions) total.sessions = await readSessionUsage(db, selection, columns);
  for (const row of total.sessions) tallyOf(row as SessionUsage & Grouped).sessions.push(row);

  for (const { sums, estimate } of tallies.values()) {
    addSums(total.sums, sums);
    total.estimate += estimate;
  }
  return { total, tallies: [...tallies.values()] };
}

export function toFigures({ sums, estimate, sessions }: Tally, withSessions = false): Figures {
  const { cost, input, output, reasoning, cacheRead, cacheWrite, ...counts } = sums;
  return {
    cost: toDollars(cost),
    estimatedCost: toDollars(estimate),
    ...counts,
    tokens: { input, output, reasoning, cacheRead, cacheWrite },
    sessions: withSessions ? toSessionFigures(rollUp(sessions)) : undefined,
  };
}

import { sql } from "kysely";
import { isInterval } from "@/lib/contracts/groupings";
import type { Figures, Group, Stats, StatsQuery } from "@/lib/contracts/usage";
import { type AccessibleServer, isKnown, listAllServers } from "../access/server-access";
import { isAmong } from "../db/helpers";
import type { Db } from "../db/schema";
import { measures, type PriceRow } from "../db/usage-schema";
import { noMeasures } from "../ledger/rollups";
import { toDollars } from "../money";
import type { Context } from "../runtime";
import { dividePeriods } from "./divide-periods";
import { createGrouper, type Grouper, select } from "./groupers";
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

async function tallyUsage(db: Db, selection: Selection, groupers: Grouper[], withSessions = false) {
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

function toFigures({ sums, estimate, sessions }: Tally, withSessions = false): Figures {
  const { cost, input, output, reasoning, cacheRead, cacheWrite, ...counts } = sums;
  return {
    cost: toDollars(cost),
    estimatedCost: toDollars(estimate),
    ...counts,
    tokens: { input, output, reasoning, cacheRead, cacheWrite },
    sessions: withSessions ? toSessionFigures(rollUp(sessions)) : undefined,
  };
}

function findGap(source: AccessibleServer): string[] {
  const { name, state, removedAt, sessionsUnreadable } = source;
  const server = isKnown(source) ? name : "A server that you do not see";
  if (removedAt !== null) return [];
  if (state === "connecting" || state === "syncing") return [`${server} is still syncing.`];
  if (state !== "live") return [`${server} ${state === "offline" ? "is offline" : "has an error"}.`];
  return sessionsUnreadable > 0 ? [`${server} has sessions that cannot be read.`] : [];
}

export async function readStats(context: Context, query: StatsQuery): Promise<Stats> {
  const { by, split, sessions, tz } = query;
  const selection = await select(context, query);
  const groupers = await Promise.all(
    (split ? [by, split] : [by]).map((each) => createGrouper(context, each)),
  );
  const periods = isInterval(by)
    ? await dividePeriods(context.db, selection.periods, by, tz)
    : selection.periods;
  const byTool = selection.byTool || by === "tool" || split === "tool";
  const { total, tallies } = await tallyUsage(
    context.db,
    { ...selection, periods, byTool },
    groupers,
    sessions,
  );
  // Calls that used no tool are in no tool's row, yet belong in the totals.
  const whole =
    byTool === selection.byTool ? total : (await tallyUsage(context.db, selection, [], sessions)).total;

  const rows = tallies.map((tally) => ({
    ...(tally.groups[0] as Group),
    split: tally.groups[1],
    ...toFigures(tally, sessions),
  }));
  rows.sort((a, b) => {
    const byKey = a.key < b.key ? -1 : Number(a.key > b.key);
    return (isInterval(by) && byKey) || b.cost - a.cost || b.toolCalls - a.toolCalls || byKey;
  });
  return {
    totals: toFigures(whole, sessions),
    rows,
    incomplete: [...new Set((await listAllServers(context)).flatMap(findGap))],
  };
}

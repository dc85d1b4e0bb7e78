import { type Grouping, isInterval } from "@/lib/contracts/groupings";
import type { Group, Stats, StatsQuery, StatsRow } from "@/lib/contracts/usage";
import { type AccessibleServer, isKnown, listAllServers } from "../access/server-access";
import type { Context } from "../runtime";
import { dividePeriods } from "./divide-periods";
import { createGrouper, select } from "./groupers";
import type { Selection } from "./sum-usage";

import { tallyUsage, toFigures } from "./tally-usage";

function findGap(source: AccessibleServer): string[] {
  const { name, state, removedAt, sessionsUnreadable } = source;
  const server = isKnown(source) ? name : "A server that you do not see";
  if (removedAt !== null) return [];
  if (state === "connecting" || state === "syncing") return [`${server} is still syncing.`];
  if (state !== "live") return [`${server} ${state === "offline" ? "is offline" : "has an error"}.`];
  return sessionsUnreadable > 0 ? [`${server} has sessions that cannot be read.`] : [];
}

async function readRows(
  context: Context,
  selection: Selection,
  by: Grouping,
  { split, sessions, tz }: StatsQuery,
) {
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

  const rows: StatsRow[] = tallies.map((tally) => ({
    ...(tally.groups[0] as Group),
    split: tally.groups[1],
    ...toFigures(tally, sessions),
  }));
  rows.sort((a, b) => {
    const byKey = a.key < b.key ? -1 : Number(a.key > b.key);
    return (isInterval(by) && byKey) || b.cost - a.cost || b.toolCalls - a.toolCalls || byKey;
  });
  // Calls that used no tool are in no tool's row, yet belong in the totals.
  return { rows, total: byTool === selection.byTool ? total : undefined };
}

export async function readStats(context: Context, query: StatsQuery): Promise<Stats> {
  const selection = await select(context, query);
  const { rows, total } = await readRows(context, selection, query.by, query);
  const whole = total ?? (await tallyUsage(context.db, selection, [], query.sessions)).total;
  const also: Stats["also"] = {};
  for (const by of query.also ?? []) also[by] = (await readRows(context, selection, by, query)).rows;
  return {
    totals: toFigures(whole, query.sessions),
    rows,
    also: query.also && also,
    incomplete: [...new Set((await listAllServers(context)).flatMap(findGap))],
  };
}

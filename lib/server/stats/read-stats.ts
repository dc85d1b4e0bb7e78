import { sql } from "kysely";
import type { Figures, Stats, StatsQuery, StatsRow } from "@/lib/contracts/usage";
import { type AccessibleServer, isKnown, listAllServers } from "../access/server-access";
import type { Db } from "../db/schema";
import { spendMeasures } from "../ledger/entries";
import { toDollars } from "../money";
import { createProjectNamer, hiddenProjects } from "../projects/list-projects";
import type { Context } from "../runtime";
import { createCalendar } from "./calendar";

const summed = ["calls", "toolCalls", ...spendMeasures] as const;
type Sums = Record<(typeof summed)[number], number>;

const groupColumns = { day: "quarter", tool: "tool", model: "model", project: "projectId" } as const;

function noSums(): Sums {
  return Object.fromEntries(summed.map((name) => [name, 0])) as Sums;
}

function addTo(sums: Sums, more: Sums): Sums {
  for (const name of summed) sums[name] += more[name];
  return sums;
}

function toFigures({ cost, calls, toolCalls, ...tokens }: Sums): Figures {
  return { cost: toDollars(cost), calls, toolCalls, tokens };
}

async function sumBy(db: Db, by: StatsQuery["by"], { from, to, tz }: StatsQuery): Promise<Map<string, Sums>> {
  const calendar = createCalendar(tz);
  const column = groupColumns[by];
  let query = db
    .selectFrom(by === "tool" ? "toolRollups" : "usageRollups")
    .select([
      sql.ref<string | number>(column).as("group"),
      ...summed.map((name) => sql<number>`sum(${sql.ref(name)})`.as(name)),
    ]);
  if (from) query = query.where("quarter", ">=", calendar.startOf(from));
  if (to) query = query.where("quarter", "<", calendar.endOf(to));

  const groups = new Map<string, Sums>();
  for (const row of await query.groupBy(column).orderBy(column).execute()) {
    const key = by === "day" ? calendar.dayOf(Number(row.group)) : String(row.group);
    groups.set(key, addTo(groups.get(key) ?? noSums(), row));
  }
  return groups;
}

async function labelGroups(
  context: Context,
  by: StatsQuery["by"],
  groups: Map<string, Sums>,
): Promise<StatsRow[]> {
  const nameOf =
    by === "project"
      ? await createProjectNamer(context)
      : (key: string) => key || "Titles and other overhead";
  const labelled = new Map<string, { label: string; sums: Sums }>();
  for (const [group, sums] of groups) {
    const label = nameOf(group);
    // One row for them all: a project's id is a hash of its path, against which a guess could be checked.
    const key = by === "project" && label === hiddenProjects ? "private" : group;
    labelled.set(key, { label, sums: addTo(labelled.get(key)?.sums ?? noSums(), sums) });
  }
  return [...labelled].map(([key, { label, sums }]) => ({ key, label, ...toFigures(sums) }));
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
  const { by } = query;
  const groups = await sumBy(context.db, by, query);
  // Calls that used no tool are in no tool's row, yet belong in the totals.
  const whole = by === "tool" ? await sumBy(context.db, "model", query) : groups;
  const rows = await labelGroups(context, by, groups);
  if (by !== "day")
    rows.sort((a, b) => b.cost - a.cost || b.toolCalls - a.toolCalls || a.key.localeCompare(b.key));
  return {
    totals: toFigures([...whole.values()].reduce(addTo, noSums())),
    rows,
    incomplete: [...new Set((await listAllServers(context)).flatMap(findGap))],
  };
}

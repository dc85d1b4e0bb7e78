import {
  createLoader,
  type inferParserType,
  parseAsArrayOf,
  parseAsString,
  parseAsStringLiteral,
} from "nuqs/server";
import { addDays, countDays, intervalOf, isTimeZone, lastDays, todayIn } from "./days";
import { type Facet, facets, type Grouping, groupings, intervals } from "./groupings";

// What the stats page keeps in its URL, and the queries that follow from it.

export const statsFilters = {
  days: parseAsStringLiteral(["1", "7", "30", "90", "all"]).withDefault("30"),
  from: parseAsString,
  to: parseAsString,
  tz: parseAsString,
  ...(Object.fromEntries(facets.map((facet) => [facet, parseAsString])) as Record<
    Facet,
    typeof parseAsString
  >),
  metric: parseAsStringLiteral(["cost", "tokens", "calls", "toolCalls"]).withDefault("cost"),
  interval: parseAsStringLiteral(intervals),
  stack: parseAsStringLiteral([...facets, "nothing"]).withDefault("model"),
  ranks: parseAsArrayOf(parseAsStringLiteral(facets)).withDefault([]),
  by: parseAsStringLiteral([...groupings, "chart"]).withDefault("model"),
  cursor: parseAsString,
};
export type StatsFilters = inferParserType<typeof statsFilters>;
export const loadStatsFilters = createLoader(statsFilters);

/** Each ranking shows one of two facets: the first, unless `ranks` names the second. */
export const rankings = [
  ["model", "provider"],
  ["project", "server"],
  ["person", "agent"],
] as const;

export type UsageParams = Partial<Record<Facet | "from" | "to", string | null>> & { tz: string };
export type StatsParams = UsageParams & { by: Grouping; split?: Facet; sessions?: string };

const isDay = (text: string | null): text is string => new Date(text ?? "").toJSON()?.slice(0, 10) === text;

export const overviewStats = (today: string, tz: string): StatsParams => ({
  by: "day",
  ...lastDays(30, today),
  tz,
});

function periodOf({ days, from, to }: StatsFilters, today: string) {
  if (from || to) return { from, to };
  return days === "all" ? { from: null, to: null } : lastDays(Number(days), today);
}

export function statsViews(filters: StatsFilters, viewerZone: string, now: number) {
  const tz = filters.tz && isTimeZone(filters.tz) ? filters.tz : viewerZone;
  const today = todayIn(tz, now);
  const { from, to } = periodOf(filters, today);
  const chosen = { ...Object.fromEntries(facets.map((facet) => [facet, filters[facet]])), tz };
  const current: UsageParams = { ...chosen, from, to };
  const last = isDay(to) && to < today ? to : today;
  // A year that is still being typed, such as 0002, has no period before it.
  const length = isDay(from) && from > "1970" && from <= last ? countDays(from, last) : undefined;
  const interval =
    filters.interval ?? (length && length <= 100 ? "day" : (length ?? 0) > 700 ? "month" : "week");
  const chart = { ...current, by: interval, split: filters.stack === "nothing" ? undefined : filters.stack };
  const by = filters.by === "chart" ? undefined : filters.by;

  return {
    last,
    current,
    previous: from && length ? { ...current, ...lastDays(length, addDays(from, -1)) } : undefined,
    chart,
    ranked: rankings.map(([first, second]) => ({
      ...current,
      by: filters.ranks.includes(second) ? second : first,
    })),
    tools: { ...current, by: "tool" as const },
    calendar: { ...chosen, by: "day" as const, from: addDays(intervalOf("week", today), -52 * 7), to: today },
    table: (by ? { ...current, by, sessions: by === "tool" ? undefined : "true" } : chart) as StatsParams,
  };
}
export type StatsViews = ReturnType<typeof statsViews>;

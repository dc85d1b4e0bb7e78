import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useQueryStates } from "nuqs";
import { useMemo } from "react";
import { useClock } from "@/components/ui/clock";
import { daysOf } from "@/lib/contracts/days";
import { type Grouping, isInterval } from "@/lib/contracts/groupings";
import {
  type StatsFilters,
  type StatsParams,
  statsFilters,
  statsViews,
  type UsageParams,
} from "@/lib/contracts/stats-views";
import { costliestQuery, statsQuery } from "@/lib/queries/options";
import { metrics } from "./metrics";

/** The old figures stay up while a new range or filter loads, but never under another grouping's name. */
export function useStats(params: StatsParams) {
  const grouping = `${params.by} ${params.split}`;
  return useQuery({
    ...statsQuery(params),
    meta: { grouping },
    placeholderData: (previous, query) => (query?.meta?.grouping === grouping ? previous : undefined),
  });
}

export const useCostliest = (params: UsageParams, cursor?: string | null) =>
  useQuery({ ...costliestQuery(params, cursor), placeholderData: keepPreviousData });

export function useStatsView() {
  const [filters, setFilters] = useQueryStates(statsFilters, { history: "push" });
  const { now, timeZone } = useClock();
  const views = useMemo(() => statsViews(filters, timeZone, now), [filters, timeZone, now]);
  const change = (changed: Partial<{ [Name in keyof StatsFilters]: StatsFilters[Name] | null }>) =>
    setFilters({ cursor: null, ...changed });

  /** Of a week or a month, only the days that were in view. */
  function narrowTo(by: Grouping, key: string): void {
    if (!isInterval(by)) return void change({ [by]: key });
    const [{ from, to }, shown] = [daysOf(by, key), views.current];
    change({
      from: shown.from && shown.from > from ? shown.from : from,
      to: shown.to && shown.to < to ? shown.to : to,
      interval: null,
    });
  }
  return { filters, views, metric: metrics[filters.metric], change, narrowTo };
}
export type StatsView = ReturnType<typeof useStatsView>;

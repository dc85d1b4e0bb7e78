import { useQuery } from "@tanstack/react-query";
import { useClock } from "@/components/ui/clock";
import { dayFormatter } from "@/lib/contracts/days";
import { type StatsFilters, type StatsGrouping, statsPeriod } from "@/lib/contracts/filters";
import { formatCompact, formatCost, totalTokens } from "@/lib/contracts/format";
import type { Figures } from "@/lib/contracts/usage";
import { statsQuery } from "@/lib/queries/options";

export interface Metric {
  label: string;
  of(figures: Figures): number;
  format(value: number): string;
}

export const metrics: Record<StatsFilters["metric"], Metric> = {
  cost: { label: "Cost", of: ({ cost }) => cost, format: formatCost },
  tokens: { label: "Tokens", of: ({ tokens }) => totalTokens(tokens), format: formatCompact },
};

/** A subscription or a custom provider records tokens at no cost, which is not the same as free. */
export const costLabel = ({ cost, tokens }: Figures) =>
  cost === 0 && totalTokens(tokens) > 0 ? "unpriced" : formatCost(cost);

/** Stats for the last so many days in the viewer's zone. The old figures stay up while a new range loads. */
export function useStats(by: StatsGrouping, days: StatsFilters["days"]) {
  const { now, timeZone } = useClock();
  const today = dayFormatter(timeZone)(now);
  const period = statsPeriod(days, today, timeZone);
  return {
    query: useQuery({ ...statsQuery(by, period), placeholderData: (previous) => previous }),
    period,
    today,
  };
}

import {
  costLabel,
  formatCompact,
  formatCost,
  formatDay,
  formatMonth,
  totalTokens,
} from "@/lib/contracts/format";
import type { Interval } from "@/lib/contracts/groupings";
import type { StatsFilters } from "@/lib/contracts/stats-views";
import type { Figures } from "@/lib/contracts/usage";

export interface Metric {
  label: string;
  of(figures: Figures): number;
  format(value: number): string;
}

export const metrics: Record<StatsFilters["metric"], Metric> = {
  cost: { label: "Cost", of: ({ cost }) => cost, format: formatCost },
  tokens: { label: "Tokens", of: ({ tokens }) => totalTokens(tokens), format: formatCompact },
  calls: { label: "Model calls", of: ({ calls }) => calls, format: formatCompact },
  toolCalls: { label: "Tool calls", of: ({ toolCalls }) => toolCalls, format: formatCompact },
};

export const describe = (metric: Metric, figures: Figures) =>
  metric === metrics.cost ? costLabel(figures) : metric.format(metric.of(figures));

export const formatInterval = (interval: Interval, key: string) =>
  interval === "month" ? formatMonth(key) : formatDay(key);

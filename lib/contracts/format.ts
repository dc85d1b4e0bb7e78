import type { Tokens } from "./usage";

const dollars = new Intl.NumberFormat("en", { style: "currency", currency: "USD" });
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 });
const whole = new Intl.NumberFormat("en");
const shortDay = new Intl.DateTimeFormat("en", { month: "short", day: "numeric", timeZone: "UTC" });

/** A single call often costs less than a cent, and should not read as free. */
export function formatCost(cost: number): string {
  if (cost <= 0 || cost >= 0.01) return dollars.format(cost);
  return cost < 0.0001 ? "<$0.0001" : `$${cost.toFixed(4)}`;
}

export const formatCompact = (count: number) => compact.format(count);
export const formatCount = (count: number) => whole.format(count);
export const formatDay = (day: string) => shortDay.format(new Date(day));

export const plural = (count: number, noun: string) =>
  `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;

export function formatDuration(ms: number): string {
  if (ms < 1000) return `${Math.round(ms)}ms`;
  if (ms < 60_000) return `${(ms / 1000).toFixed(1)}s`;
  const minutes = Math.floor(ms / 60_000);
  return minutes < 60
    ? `${minutes}m ${Math.floor(ms / 1000) % 60}s`
    : `${Math.floor(minutes / 60)}h ${minutes % 60}m`;
}

export const totalTokens = ({ input, output, reasoning, cacheRead, cacheWrite }: Tokens) =>
  input + output + reasoning + cacheRead + cacheWrite;

/** `anthropic/claude-sonnet-4-5` without its provider. */
export const shortModel = (model: string) => model.slice(model.indexOf("/") + 1);

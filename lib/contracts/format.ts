import type { Figures, Tokens } from "./usage";

const dollars = new Intl.NumberFormat("en", { style: "currency", currency: "USD" });
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 1 });
const percent = new Intl.NumberFormat("en", { style: "percent", maximumFractionDigits: 1 });
const longMonth = new Intl.DateTimeFormat("en", { month: "short", year: "numeric", timeZone: "UTC" });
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

export const formatMonth = (month: string) => longMonth.format(new Date(month));

export const capitalised = (text: string) => text.replace(/^./, (first) => first.toUpperCase());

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

/** A subscription or a custom provider records tokens at no cost, which is not the same as free. `part` is a mean or the like. */
export const costLabel = ({ cost, unpricedTokens }: Pick<Figures, "cost" | "unpricedTokens">, part = cost) =>
  cost === 0 && unpricedTokens > 0 ? "unpriced" : formatCost(part);

export const formatEstimate = (cost: number) => `≈ ${formatCost(cost)}`;

export function formatShare(part: number, all: number): string {
  if (all === 0) return "–";
  return part > 0 && part < all / 1000 ? "<0.1%" : percent.format(part / all);
}

/** The share of all that the model read which came from the cache. */
export const cacheHitRate = ({ input, cacheRead, cacheWrite }: Tokens) =>
  formatShare(cacheRead, input + cacheRead + cacheWrite);

export const meanToolTime = ({ toolMs, toolCalls }: Figures) =>
  toolCalls > 0 ? formatDuration(toolMs / toolCalls) : "–";

/** At most `length` characters, with an ellipsis if any were cut. */
export const shortened = (text: string, length: number) =>
  (text.length > length ? `${text.slice(0, length)}…` : text).toWellFormed();

export const formatBytes = (bytes: number) =>
  bytes < 2 ** 20 ? `${bytes / 1024} KiB` : `${bytes / 2 ** 20} MiB`;

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are a terminal's colour and cursor codes
const terminalCodes = /\u001b\[[\d;?]*[A-Za-z]/g;

export const withoutTerminalCodes = (text: string) => text.replace(terminalCodes, "");

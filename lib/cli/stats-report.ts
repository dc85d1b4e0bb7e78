import {
  cacheHitRate,
  costLabel,
  formatCount,
  formatEstimate,
  formatShare,
  meanToolTime,
} from "@/lib/contracts/format";
import { spellOut } from "@/lib/contracts/risks";
import type { Figures, SessionFigures, StatsRow } from "@/lib/contracts/usage";

export interface StatsReport {
  from?: string;
  to?: string;
  tz: string;
  project: { id: string; name: string } | undefined;
  totals: Figures & { sessions: SessionFigures };
  activeDays: number;
  models: StatsRow[] | undefined;
  tools: StatsRow[];
  incomplete: string[];
}

/** Names come from other people's machines, and must not steer this terminal. */
const asText = (name: string) => spellOut(name).replace(/\s/g, " ");

/** The first column is set left, and the figures right. */
function table(rows: string[][]): string {
  const cells = rows.map((row) => row.map(asText));
  const widths =
    cells[0]?.map((_, column) => Math.max(...cells.map((row) => row[column]?.length ?? 0))) ?? [];
  const pad = (cell: string, column: number) =>
    cell[column === 0 ? "padEnd" : "padStart"](widths[column] ?? 0);
  return cells.map((row) => row.map(pad).join("  ").trimEnd()).join("\n");
}

const tokenHeadings = ["Input", "Output", "Reasoning", "Cache read", "Cache write"];
const tokenCells = ({ tokens }: Figures) =>
  [tokens.input, tokens.output, tokens.reasoning, tokens.cacheRead, tokens.cacheWrite].map(formatCount);
const estimateOf = ({ estimatedCost }: Figures) => (estimatedCost > 0 ? formatEstimate(estimatedCost) : "–");

export function renderStats({
  from,
  to,
  tz,
  project,
  totals,
  activeDays,
  models,
  tools,
  incomplete,
}: StatsReport): string {
  const { count, cost, tokens } = totals.sessions;
  const overview = [
    ["Cost", costLabel(totals)],
    ...(totals.unpricedTokens > 0
      ? [
          ["Unpriced tokens", formatCount(totals.unpricedTokens)],
          ["Their estimate", estimateOf(totals)],
        ]
      : []),
    ["Active days", formatCount(activeDays)],
    ["Cost per active day", costLabel(totals, totals.cost / (activeDays || 1))],
    ["Sessions", formatCount(count)],
    ["Mean cost per session", costLabel(totals, cost.mean)],
    ["Median cost per session", costLabel(totals, cost.median)],
    ["Mean tokens per session", formatCount(Math.round(tokens.mean))],
    ["Median tokens per session", formatCount(Math.round(tokens.median))],
    ["Model calls", formatCount(totals.calls)],
    ["Failed model calls", formatCount(totals.errors)],
    ...tokenCells(totals).map((cell, index) => [`${tokenHeadings[index]} tokens`, cell]),
    ["Cache hit rate", cacheHitRate(totals.tokens)],
  ];
  return [
    asText(`${project?.name ?? "All projects"}, ${from ? `${from} to ${to} in ${tz}` : "all time"}`),
    table(overview),
    models?.length &&
      table([
        ["Model", "Cost", "Estimate", "Calls", ...tokenHeadings],
        ...models.map((row) => [
          row.label,
          costLabel(row),
          estimateOf(row),
          formatCount(row.calls),
          ...tokenCells(row),
        ]),
      ]),
    tools.length &&
      table([
        ["Tool", "Calls", "Share", "Failed", "Mean time"],
        ...tools.map((row) => [
          row.label,
          formatCount(row.toolCalls),
          formatShare(row.toolCalls, totals.toolCalls),
          formatShare(row.toolErrors, row.toolCalls),
          meanToolTime(row),
        ]),
      ]),
    incomplete.length && asText(`These totals may be incomplete. ${incomplete.join(" ")}`),
  ]
    .filter(Boolean)
    .join("\n\n");
}

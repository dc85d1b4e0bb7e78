import { CardNote } from "@/components/ui/page";
import type { StatsGrouping } from "@/lib/contracts/filters";
import { formatCount } from "@/lib/contracts/format";
import type { Figures, StatsRow } from "@/lib/contracts/usage";
import { costLabel, type Metric, metrics } from "./metrics";

const rankedRows = 7;

export const groupingLabels: Record<StatsGrouping, string> = {
  day: "Day",
  model: "Model",
  project: "Project",
  tool: "Tool",
};

export function RankedBars({ rows, metric }: { rows: StatsRow[]; metric: Metric }) {
  const ranked = rows.toSorted((a, b) => metric.of(b) - metric.of(a)).slice(0, rankedRows);
  if (!ranked[0]) return <CardNote>Nothing in this period.</CardNote>;
  const top = metric.of(ranked[0]) || 1;
  return (
    <ol className="space-y-1 p-3">
      {ranked.map((row) => (
        <li key={row.key} className="flex h-7 items-center gap-3 pr-1">
          <span className="relative flex h-full min-w-0 flex-1 items-center px-2">
            <span
              className="absolute inset-y-0 left-0 rounded bg-accent/12"
              style={{ width: `${(100 * metric.of(row)) / top}%` }}
            />
            <span title={row.label} className="relative truncate">
              {row.label}
            </span>
          </span>
          <span className="min-w-14 text-right tabular-nums">
            {metric === metrics.cost ? costLabel(row) : metric.format(metric.of(row))}
          </span>
        </li>
      ))}
    </ol>
  );
}

const columns: [heading: string, cell: (figures: Figures) => string][] = [
  ["Cost", costLabel],
  ["Model calls", ({ calls }) => (calls ? formatCount(calls) : "–")],
  ["Tool calls", ({ toolCalls }) => formatCount(toolCalls)],
  ["Input", ({ tokens }) => formatCount(tokens.input)],
  ["Output", ({ tokens }) => formatCount(tokens.output)],
  ["Reasoning", ({ tokens }) => formatCount(tokens.reasoning)],
  ["Cache read", ({ tokens }) => formatCount(tokens.cacheRead)],
  ["Cache write", ({ tokens }) => formatCount(tokens.cacheWrite)],
];

function FiguresRow({ label, figures }: { label: string; figures: Figures }) {
  return (
    <tr className="h-9 border-t">
      <th scope="row" className="max-w-72 truncate px-4 text-left [font-weight:inherit]">
        {label}
      </th>
      {columns.map(([heading, cell]) => (
        <td key={heading} className="px-4">
          {cell(figures)}
        </td>
      ))}
    </tr>
  );
}

export function FiguresTable({ by, rows, totals }: { by: StatsGrouping; rows: StatsRow[]; totals: Figures }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls must be reachable by keyboard
    <section aria-label={`Figures by ${by}`} tabIndex={0} className="overflow-x-auto">
      <table className="w-full whitespace-nowrap text-right tabular-nums">
        <thead>
          <tr className="h-8 bg-sunken text-muted text-xs *:px-4 *:font-normal">
            <th className="text-left">{groupingLabels[by]}</th>
            {columns.map(([heading]) => (
              <th key={heading}>{heading}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {(by === "day" ? rows.toReversed() : rows).map((row) => (
            <FiguresRow key={row.key} label={row.label} figures={row} />
          ))}
        </tbody>
        <tfoot className="font-medium">
          <FiguresRow
            label={by === "tool" ? "Total, with calls that used no tool" : "Total"}
            figures={totals}
          />
        </tfoot>
      </table>
    </section>
  );
}

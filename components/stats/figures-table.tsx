import { CardNote } from "@/components/ui/page";
import {
  cacheHitRate,
  capitalised,
  costLabel,
  formatCompact,
  formatCount,
  formatEstimate,
  formatShare,
  meanToolTime,
} from "@/lib/contracts/format";
import { type Grouping, isInterval } from "@/lib/contracts/groupings";
import type { StatsParams } from "@/lib/contracts/stats-views";
import type { Figures, Group, Stats } from "@/lib/contracts/usage";

type Column = [heading: string, cell: (figures: Figures) => string];

const maxRows = 400;

// A name gives way before the table scrolls sideways.
const nameCell = "w-1/5 min-w-40 lg:min-w-28 max-w-0";

// Short enough for the table to fit. An export has every digit.
const formatTokens = (count: number) => (count < 1e4 ? formatCount(count) : formatCompact(count));

const estimate: Column = [
  "Estimate",
  ({ estimatedCost }) => (estimatedCost > 0 ? formatEstimate(estimatedCost) : "–"),
];
const sessionColumns: Column[] = [
  ["Sessions", ({ sessions }) => formatCount(sessions?.count ?? 0)],
  ["Mean", (figures) => costLabel(figures, figures.sessions?.cost.mean)],
  ["Median", (figures) => costLabel(figures, figures.sessions?.cost.median)],
];
const toolCalls: Column = ["Tool calls", (figures) => formatCount(figures.toolCalls)];
const callColumns: Column[] = [
  ["Calls", ({ calls }) => formatCount(calls)],
  ["Errors", ({ errors }) => formatCount(errors)],
  toolCalls,
];
const toolColumns: Column[] = [
  toolCalls,
  ["Failed", (figures) => formatShare(figures.toolErrors, figures.toolCalls)],
  ["Mean time", meanToolTime],
];
const tokenColumns: Column[] = [
  ["Input", ({ tokens }) => formatTokens(tokens.input)],
  ["Output", ({ tokens }) => formatTokens(tokens.output)],
  ["Reasoning", ({ tokens }) => formatTokens(tokens.reasoning)],
  ["Cache read", ({ tokens }) => formatTokens(tokens.cacheRead)],
  ["Cache write", ({ tokens }) => formatTokens(tokens.cacheWrite)],
  ["Cache hits", ({ tokens }) => cacheHitRate(tokens)],
];

interface Props extends Stats {
  params: StatsParams;
  onPick(by: Grouping, key: string): void;
}

export function FiguresTable({ params: { by, split, tool }, rows, totals, onPick }: Props) {
  const byTool = by === "tool" || split === "tool";
  const columns: Column[] = [
    ["Cost", costLabel],
    ...(totals.estimatedCost > 0 ? [estimate] : []),
    ...(totals.sessions ? sessionColumns : []),
    ...(byTool || tool ? toolColumns : callColumns),
    ...tokenColumns,
  ];
  const cellsOf = (figures: Figures) =>
    columns.map(([heading, cell]) => <td key={heading}>{cell(figures)}</td>);
  const pick = (grouping: Grouping, { key, label }: Group) => (
    <button
      type="button"
      onClick={() => onPick(grouping, key)}
      className="block max-w-full truncate normal-nums hover:text-accent"
      title={label}
    >
      {label}
    </button>
  );
  const newestFirst = isInterval(by) ? rows.toSorted((a, b) => b.key.localeCompare(a.key)) : rows;

  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls must be reachable by keyboard */}
      <section aria-label={`Figures by ${by}`} tabIndex={0} className="max-h-[70dvh] overflow-auto">
        <table className="w-full whitespace-nowrap text-right text-xs tabular-nums [&_tr>*]:px-1.5 [&_tr>:first-child]:sticky [&_tr>:first-child]:left-0 [&_tr>:first-child]:bg-inherit [&_tr>:first-child]:pl-4 [&_tr>:first-child]:text-left [&_tr>:last-child]:pr-4">
          <thead className="sticky top-0 z-10">
            <tr className="h-10 whitespace-normal bg-sunken text-muted *:font-normal">
              <th>{capitalised(by)}</th>
              {split && <th className="text-left">{capitalised(split)}</th>}
              {columns.map(([heading]) => (
                <th key={heading}>{heading}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {newestFirst.slice(0, maxRows).map((row) => (
              <tr key={`${row.key} ${row.split?.key}`} className="h-9 border-t bg-surface">
                <th scope="row" className={`${nameCell} font-normal`}>
                  {pick(by, row)}
                </th>
                {split && <td className={nameCell}>{row.split && pick(split, row.split)}</td>}
                {cellsOf(row)}
              </tr>
            ))}
          </tbody>
          <tfoot>
            <tr className="h-9 border-t bg-surface font-medium">
              <th scope="row" colSpan={split ? 2 : 1} className="font-medium">
                {byTool && !tool ? "All calls" : "Total"}
              </th>
              {cellsOf(totals)}
            </tr>
          </tfoot>
        </table>
      </section>
      {rows.length > maxRows && (
        <CardNote>These are the first {maxRows} rows. An export has them all.</CardNote>
      )}
    </>
  );
}

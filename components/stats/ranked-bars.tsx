import type { ReactNode } from "react";
import { CardNote } from "@/components/ui/page";
import type { StatsRow } from "@/lib/contracts/usage";
import type { Metric } from "./metrics";

interface Props {
  rows: StatsRow[];
  metric: Metric;
  count: number;
  figuresOf(row: StatsRow): ReactNode;
  onPick(key: string): void;
}

export function RankedBars({ rows, metric, count, figuresOf, onPick }: Props) {
  const ranked = rows.toSorted((a, b) => metric.of(b) - metric.of(a)).slice(0, count);
  if (!ranked[0]) return <CardNote>Nothing in this period.</CardNote>;
  const top = metric.of(ranked[0]) || 1;
  return (
    <ol className="space-y-1 p-3">
      {ranked.map((row) => (
        <li key={row.key}>
          <button
            type="button"
            onClick={() => onPick(row.key)}
            className="relative flex h-7 w-full items-center gap-3 rounded px-2 hover:bg-sunken"
          >
            <span
              className="absolute inset-y-0 left-0 rounded bg-accent/10"
              style={{ width: `${(100 * metric.of(row)) / top}%` }}
            />
            <span title={row.label} className="relative mr-auto truncate">
              {row.label}
            </span>
            <span className="relative flex shrink-0 items-center gap-3 text-right tabular-nums">
              {figuresOf(row)}
            </span>
          </button>
        </li>
      ))}
    </ol>
  );
}

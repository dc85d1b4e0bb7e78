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
            className="flex h-7 w-full items-center gap-3 rounded pr-1 tabular-nums *:text-right hover:bg-sunken"
          >
            <span className="relative flex h-full min-w-0 flex-1 items-center px-2">
              <span
                className="absolute inset-y-0 left-0 rounded bg-accent/12"
                style={{ width: `${(100 * metric.of(row)) / top}%` }}
              />
              <span title={row.label} className="relative truncate">
                {row.label}
              </span>
            </span>
            {figuresOf(row)}
          </button>
        </li>
      ))}
    </ol>
  );
}

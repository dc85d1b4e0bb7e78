import clsx from "clsx";
import { useState } from "react";
import { addDays } from "@/lib/contracts/days";
import { formatDay, plural } from "@/lib/contracts/format";
import type { StatsRow } from "@/lib/contracts/usage";
import type { Metric } from "./metrics";

const maxDays = 400;

/** The smallest round number that reaches the value and halves to a round number too. */
function roundUp(value: number): number {
  const magnitude = 10 ** Math.floor(Math.log10(value));
  return ([1, 2, 3, 4, 6, 8].find((step) => step * magnitude >= value) ?? 10) * magnitude;
}

function daysUpTo(first: string, last: string): string[] {
  const days = [];
  for (let day = last; day >= first && days.length < maxDays; day = addDays(day, -1)) days.push(day);
  return days.reverse();
}

interface DayChartProps {
  rows: StatsRow[];
  from: string | undefined;
  to: string;
  metric: Metric;
}

export function DayChart({ rows, from, to, metric }: DayChartProps) {
  const [hovered, setHovered] = useState<string>();
  const byDay = new Map(rows.map((row) => [row.key, row]));
  const days = daysUpTo(from ?? rows[0]?.key ?? to, to);
  const top = roundUp(Math.max(...rows.map(metric.of), 0) || 1);
  const labelEvery = Math.ceil(days.length / 5);
  const isLabelled = (index: number) => index % labelEvery === Math.floor(labelEvery / 2);

  return (
    <div
      role="img"
      aria-label={`${metric.label} by day, ${formatDay(days[0] ?? to)} to ${formatDay(to)}`}
      className="grid grid-cols-[auto_minmax(0,1fr)] gap-x-3 gap-y-2 px-4 pt-6 pb-3 text-muted text-xs tabular-nums"
    >
      <div className="-my-2 flex flex-col justify-between text-right">
        {[top, top / 2, 0].map((value) => (
          <span key={value}>{metric.format(value).replace(/\.00$/, "")}</span>
        ))}
      </div>
      <div
        className="relative flex h-44 border-y before:absolute before:inset-x-0 before:top-1/2 before:border-line before:border-t"
        onPointerLeave={() => setHovered(undefined)}
      >
        {days.map((day, index) => {
          const row = byDay.get(day);
          const value = row ? metric.of(row) : 0;
          return (
            <div
              key={day}
              onPointerEnter={() => setHovered(day)}
              className={clsx(
                "relative flex min-w-0 flex-1 items-end justify-center",
                day === hovered && "bg-hover/60",
              )}
            >
              <div
                className="w-3/4 max-w-14 rounded-t-xs bg-accent-solid"
                style={{ height: `${(100 * value) / top}%`, minHeight: value > 0 ? 1 : 0 }}
              />
              {day === hovered && (
                <div
                  className={clsx(
                    "pointer-events-none absolute top-1 z-10 mx-1 whitespace-nowrap rounded-md border bg-surface px-2.5 py-1.5 shadow-md",
                    index < days.length / 2 ? "left-1/2" : "right-1/2",
                  )}
                >
                  <p>{formatDay(day)}</p>
                  <p className="font-semibold text-ink text-sm">{metric.format(value)}</p>
                  <p>{plural(row?.calls ?? 0, "model call")}</p>
                </div>
              )}
            </div>
          );
        })}
      </div>
      <div className="col-start-2 flex whitespace-nowrap">
        {days.map((day, index) => (
          <span key={day} className="flex min-w-0 flex-1 justify-center">
            {isLabelled(index) && formatDay(day)}
          </span>
        ))}
      </div>
    </div>
  );
}

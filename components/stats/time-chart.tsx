import clsx from "clsx";
import { useState } from "react";
import { addDays, daysOf, intervalOf } from "@/lib/contracts/days";
import type { Interval } from "@/lib/contracts/groupings";
import type { Group, StatsRow } from "@/lib/contracts/usage";
import { formatInterval, type Metric, metrics } from "./metrics";

const maxColumns = 400;
const colours = ["bg-series-0", "bg-series-1", "bg-series-2", "bg-series-3", "bg-series-4", "bg-series-5"];

interface Series {
  /** Undefined for all the small ones together, and in a chart that is not stacked. */
  group: Group | undefined;
  colour: string;
  values: Map<string, number>;
}

const sum = (values: Iterable<number>) => [...values].reduce((total, value) => total + value, 0);

/** The largest first. */
function toSeries(rows: StatsRow[], metric: Metric): Series[] {
  const counted = rows.filter((row) => metric.of(row) > 0);
  const sizes = new Map<string | undefined, number>();
  for (const row of counted) sizes.set(row.split?.key, (sizes.get(row.split?.key) ?? 0) + metric.of(row));
  const largest = [...sizes]
    .sort((a, b) => b[1] - a[1])
    .map(([key]) => key)
    .slice(0, colours.length);
  const series: Series[] = [];
  for (const row of counted) {
    const place = largest.indexOf(row.split?.key);
    const own = place < 0 ? colours.length : place;
    series[own] ??= {
      group: place < 0 ? undefined : row.split,
      colour: colours[own] ?? "bg-line-strong",
      values: new Map(),
    };
    series[own].values.set(row.key, (series[own].values.get(row.key) ?? 0) + metric.of(row));
  }
  return series;
}

/** The smallest round number that reaches the value and halves to a round number too. */
function roundUp(value: number): number {
  const magnitude = 10 ** Math.floor(Math.log10(value));
  return ([1, 1.2, 1.6, 2, 3, 4, 5, 6, 8].find((step) => step * magnitude >= value) ?? 10) * magnitude;
}

function listKeys(interval: Interval, first: string, last: string): string[] {
  const keys = [];
  for (let day = last; day >= first && keys.length < maxColumns;) {
    const key = intervalOf(interval, day);
    keys.push(key);
    day = addDays(daysOf(interval, key).from, -1);
  }
  return keys.reverse();
}

const Swatch = ({ colour }: Series) => <span className={clsx("size-2 shrink-0 rounded-xs", colour)} />;

interface Props {
  rows: StatsRow[];
  interval: Interval;
  from: string | null | undefined;
  to: string;
  metric: Metric;
  onPick(key: string): void;
  onPickGroup?(key: string): void;
}

export function TimeChart({ rows, interval, from, to, metric, onPick, onPickGroup }: Props) {
  const [hovered, setHovered] = useState<string>();
  const keys = listKeys(interval, from ?? (rows[0] ? daysOf(interval, rows[0].key).from : to), to);
  const series = toSeries(rows, metric);
  const stacked = series.some(({ group }) => group);
  const totalOf = (key: string) => sum(series.map(({ values }) => values.get(key) ?? 0));
  const top = roundUp(Math.max(...keys.map(totalOf), 0) || 1);
  const labelEvery = Math.ceil(keys.length / 5);
  const nameOf = (key: string) => `${interval === "week" ? "Week of " : ""}${formatInterval(interval, key)}`;

  const notes = [
    (rows[0]?.key ?? to) < (keys[0] ?? "") &&
      `Only the last ${maxColumns} ${interval}s fit; choose a longer interval.`,
    metric === metrics.cost &&
      rows.some(({ unpricedTokens }) => unpricedTokens > 0) &&
      "Usage without a recorded cost is left out.",
  ].filter(Boolean);

  const renderTip = (key: string, index: number) => (
    <span
      className={clsx(
        "pointer-events-none absolute top-1 z-10 mx-1 min-w-36 space-y-0.5 whitespace-nowrap rounded-md border bg-surface px-2.5 py-1.5 shadow-md max-sm:hidden *:flex *:items-center *:gap-1.5",
        index < keys.length / 2 ? "left-1/2" : "right-1/2",
      )}
    >
      <span className="font-medium text-ink">
        <span className="mr-auto pr-3">{nameOf(key)}</span>
        {metric.format(totalOf(key))}
      </span>
      {series.map(
        (each) =>
          stacked &&
          each.values.has(key) && (
            <span key={each.colour}>
              <Swatch {...each} />
              <span className="mr-auto max-w-48 truncate pr-3">{each.group?.label ?? "Others"}</span>
              {metric.format(each.values.get(key) ?? 0)}
            </span>
          ),
      )}
    </span>
  );

  return (
    <figure
      aria-label={`${metric.label} by ${interval}`}
      className="grid grid-cols-[auto_minmax(0,1fr)] gap-x-3 gap-y-2 px-4 pt-6 pb-3 text-muted text-xs"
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
        {keys.map((key, index) => (
          // The table's rows do the same by keyboard, without a stop at every column.
          <button
            key={key}
            type="button"
            tabIndex={-1}
            aria-label={`${nameOf(key)}: ${metric.format(totalOf(key))}`}
            onClick={() => onPick(key)}
            onPointerEnter={() => setHovered(key)}
            className={clsx(
              "relative flex min-w-0 flex-1 flex-col-reverse items-center",
              key === hovered && "bg-hover/60",
            )}
          >
            {series.map(
              ({ colour, values }) =>
                values.has(key) && (
                  <span
                    key={colour}
                    className={clsx("w-3/4 max-w-14 first:min-h-px", colour)}
                    style={{ height: `${(100 * (values.get(key) ?? 0)) / top}%` }}
                  />
                ),
            )}
            {key === hovered && renderTip(key, index)}
          </button>
        ))}
      </div>
      <div className="col-start-2 flex whitespace-nowrap">
        {keys.map((key, index) => (
          <span key={key} className="flex min-w-0 flex-1 justify-center">
            {index % labelEvery === Math.floor(labelEvery / 2) && formatInterval(interval, key)}
          </span>
        ))}
      </div>
      {notes.length > 0 && <p className="col-span-2 text-center">{notes.join(" ")}</p>}
      {stacked && (
        <figcaption className="col-span-2 flex flex-wrap justify-center gap-x-4">
          {series.map((each) => (
            <button
              key={each.colour}
              type="button"
              disabled={!each.group}
              onClick={() => each.group && onPickGroup?.(each.group.key)}
              className="flex h-6 min-w-0 items-center gap-1.5 enabled:hover:text-ink"
            >
              <Swatch {...each} />
              <span className="truncate">{each.group?.label ?? "Others"}</span>
            </button>
          ))}
        </figcaption>
      )}
    </figure>
  );
}

import clsx from "clsx";
import { addDays, countDays } from "@/lib/contracts/days";
import { formatDay } from "@/lib/contracts/format";
import type { StatsRow } from "@/lib/contracts/usage";
import { describe, type Metric } from "./metrics";

const shades = ["bg-accent/25", "bg-accent/50", "bg-accent/75", "bg-accent"];

interface Props {
  rows: StatsRow[];
  /** A Monday. */
  from: string;
  to: string;
  metric: Metric;
  onPick(day: string): void;
}

/** Shaded by rank among the active days, so that one huge day does not wash out the rest. */
export function ActivityCalendar({ rows, from, to, metric, onPick }: Props) {
  const ranked = rows.toSorted((a, b) => metric.of(a) - metric.of(b));
  const active = new Map(
    ranked.map((row, rank) => [
      row.key,
      { row, shade: shades[Math.ceil((shades.length * (rank + 1)) / ranked.length) - 1] },
    ]),
  );
  const days = Array.from({ length: countDays(from, to) }, (_, index) => addDays(from, index));
  const weeks = days.filter((_, index) => index % 7 === 0);

  return (
    // Right to left, so that a narrow screen starts at today.
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls must be reachable by keyboard
    <figure dir="rtl" tabIndex={0} aria-label="Calendar" className="overflow-x-auto p-4">
      <div
        dir="ltr"
        className="grid min-w-3xl auto-cols-fr grid-flow-col grid-rows-[auto_repeat(7,1fr)] gap-[3px]"
      >
        {weeks.map((monday, week) => [
          <span key={`week ${monday}`} className="w-0 whitespace-nowrap text-muted text-xs">
            {monday.slice(8) <= "07" && week < weeks.length - 1 && formatDay(monday).split(" ")[0]}
          </span>,
          ...days.slice(week * 7, week * 7 + 7).map((day) => {
            const { row, shade } = active.get(day) ?? {};
            if (!row) return <span key={day} className="aspect-square rounded-[3px] bg-hover/70" />;
            const label = `${formatDay(day)}: ${describe(metric, row)}`;
            return (
              <button
                key={day}
                type="button"
                tabIndex={-1}
                title={label}
                aria-label={label}
                onClick={() => onPick(day)}
                className={clsx("aspect-square rounded-[3px] outline-ink hover:outline", shade)}
              />
            );
          }),
        ])}
      </div>
    </figure>
  );
}

import { sql } from "kysely";
import { addDays, dayFormatter } from "@/lib/contracts/days";
import { longSpan, quarterMs } from "../ledger/rollups";

const widestOffset = 15 * 4;

/** Maps between the rollups' quarter hours and the days of one time zone. */
export function createCalendar(timeZone: string) {
  const dayAt = dayFormatter(timeZone);

  /** Found by bisection, since a day need not be 24 hours long or begin at midnight. */
  function startOf(day: string): number {
    let before = Date.parse(day) / quarterMs - widestOffset;
    let start = before + 2 * widestOffset;
    while (start - before > 1) {
      const middle = Math.floor((before + start) / 2);
      if (dayAt(middle * quarterMs) < day) before = middle;
      else start = middle;
    }
    return start;
  }

  const endOf = (day: string) => startOf(day < "9999" ? addDays(day, 1) : day);

  const dayOf = (quarter: number) => dayAt(quarter * quarterMs);

  return { startOf, endOf, dayOf };
}

export interface Days {
  from?: string;
  to?: string;
  tz: string;
}

// In the year 10,000, and at the end of a long rollup.
const endOfTime = 370_000 * longSpan;

/** The quarter hours of these days of the zone, both included. */
export function quartersOf({ from, to, tz }: Days): { start: number; end: number } {
  const { startOf, endOf } = createCalendar(tz);
  return { start: from ? startOf(from) : 0, end: to ? endOf(to) : endOfTime };
}

/** Rows whose time in `column` falls on these days. */
export function isOnDays(column: string, days: Days) {
  const { start, end } = quartersOf(days);
  return sql<boolean>`${sql.ref(column)} >= ${start * quarterMs} and ${sql.ref(column)} < ${end * quarterMs}`;
}

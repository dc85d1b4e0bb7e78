import { sql } from "kysely";
import { addDays, dayFormatter } from "@/lib/contracts/days";
import { quarterMs, spans } from "../ledger/rollups";

const widestOffset = 15 * 4;

/** Maps between the rollups' quarter hours and the days of one time zone. */
export function createCalendar(timeZone: string) {
  const dayAt = dayFormatter(timeZone);

  // Most days begin at the same offset as the one before.
  let lastOffset = 0;

  /** Found by bisection, since a day need not be 24 hours long or begin at midnight. */
  function startOf(day: string): number {
    const midnight = Date.parse(day) / quarterMs;
    const isBefore = (quarter: number) => dayAt(quarter * quarterMs) < day;
    const guess = midnight + lastOffset;
    if (isBefore(guess - 1) && !isBefore(guess)) return guess;

    let [before, start] = [midnight - widestOffset, midnight + widestOffset];
    while (start - before > 1) {
      const middle = Math.floor((before + start) / 2);
      if (isBefore(middle)) before = middle;
      else start = middle;
    }
    lastOffset = start - midnight;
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

// Past the year 9999, and at the end of a rollup of every span.
const endOfTime = 11_500 * spans.longest;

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

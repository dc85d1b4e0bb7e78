import type { Interval } from "./groupings";

export const dayMs = 86_400_000;

// Making one takes as long as using it a hundred times.
const formats = new Map<string, Intl.DateTimeFormat>();

/** Returns a function from a moment to its `2027-01-31` in the zone. */
export function dayFormatter(timeZone: string): (moment: number) => string {
  // Swedish is the locale that writes dates in ISO order.
  const format = formats.get(timeZone.toLowerCase()) ?? new Intl.DateTimeFormat("sv-SE", { timeZone });
  formats.set(timeZone.toLowerCase(), format);
  return format.format;
}

export const todayIn = (timeZone: string, now = Date.now()) => dayFormatter(timeZone)(now);

export function addDays(day: string, days: number): string {
  return new Date(Date.parse(day) + days * dayMs).toISOString().slice(0, 10);
}

/** The last so many days, today included. */
export const lastDays = (count: number, today: string) => ({ from: addDays(today, 1 - count), to: today });

/** A week goes by its Monday, and a month reads `2027-01`. */
export function intervalOf(interval: Interval, day: string): string {
  if (interval === "month") return day.slice(0, 7);
  return interval === "week" ? addDays(day, -((new Date(day).getUTCDay() + 6) % 7)) : day;
}

export function daysOf(interval: Interval, key: string): { from: string; to: string } {
  if (interval !== "month") return { from: key, to: addDays(key, interval === "week" ? 6 : 0) };
  const nextMonth = intervalOf("month", addDays(`${key}-01`, 31));
  return { from: `${key}-01`, to: addDays(`${nextMonth}-01`, -1) };
}

export const countDays = (from: string, to: string) => (Date.parse(to) - Date.parse(from)) / dayMs + 1;

export function isTimeZone(name: string): boolean {
  try {
    dayFormatter(name);
    // Newer runtimes also take any offset, such as -16:07, whose days begin on no quarter hour.
    return /^[a-z]/i.test(name);
  } catch {
    return false;
  }
}

export const dayMs = 86_400_000;

/** Returns a function from a moment to its `2027-01-31` in the zone. */
export function dayFormatter(timeZone: string): (moment: number) => string {
  // Swedish is the locale that writes dates in ISO order.
  const format = new Intl.DateTimeFormat("sv-SE", { timeZone });
  return (moment) => format.format(moment);
}

export function addDays(day: string, days: number): string {
  return new Date(Date.parse(day) + days * dayMs).toISOString().slice(0, 10);
}

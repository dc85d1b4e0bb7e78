import { daysOf, intervalOf } from "@/lib/contracts/days";
import type { Interval } from "@/lib/contracts/groupings";
import type { Db } from "../db/schema";
import { spans } from "../ledger/rollups";
import { createCalendar } from "./calendar";
import type { Period } from "./sum-usage";

/** Into the zone's days, weeks or months, passing over long stretches without usage. */
export async function dividePeriods(
  db: Db,
  periods: Period[],
  interval: Interval,
  tz: string,
): Promise<Period[]> {
  const { dayOf, endOf } = createCalendar(tz);
  const stretches = await db
    .selectFrom("rollups")
    .select("quarter")
    .distinct()
    .where((eb) => eb.and({ byTool: 0, span: spans.long }))
    .orderBy("quarter")
    .execute();

  const parts: Period[] = [];
  for (let { start, end } of periods) {
    for (const { quarter } of stretches) {
      for (start = Math.max(start, quarter); start < Math.min(end, quarter + spans.long);) {
        const key = intervalOf(interval, dayOf(start));
        const part = { key, start, end: Math.min(end, endOf(daysOf(interval, key).to)) };
        parts.push(part);
        start = part.end;
      }
    }
  }
  return parts;
}

import * as fc from "fast-check";
import { expect, test } from "vitest";
import { quarterMs } from "../ledger/rollups";
import { createCalendar } from "./calendar";

test("every quarter hour lies within its own day, in every time zone", async () => {
  const zone = fc.constantFrom(...Intl.supportedValuesOf("timeZone"));
  const quarter = fc.integer({ min: Date.UTC(2024, 0) / quarterMs, max: Date.UTC(2030, 0) / quarterMs });
  await fc.assert(
    fc.property(zone, quarter, (timeZone, at) => {
      const { dayOf, startOf, endOf } = createCalendar(timeZone);
      const dateAt = (each) => new Date(each * quarterMs).toLocaleDateString("en-CA", { timeZone });
      const day = dayOf(at);
      expect([dateAt(at), dateAt(startOf(day)), dateAt(endOf(day) - 1)]).toEqual([day, day, day]);
      expect([dateAt(startOf(day) - 1), dateAt(endOf(day))]).not.toContain(day);
    }),
    { numRuns: 300 },
  );
});

test("the day that clocks go forward has 23 hours", () => {
  const { startOf, endOf } = createCalendar("America/New_York");
  expect((endOf("2027-03-14") - startOf("2027-03-14")) / 4).toBe(23);
});

import * as fc from "fast-check";
import { expect, test } from "vitest";
import { jumbleOf, unlessRefused } from "@/lib/testing/hostile-text";
import { readCursor, slicePage, toPage } from "./helpers";

test("a cursor reads back as what it was made from", async () => {
  await fc.assert(
    fc.property(fc.maxSafeInteger(), fc.stringMatching(/^[\w-]*$/), (order, id) => {
      expect(readCursor(toPage([1, 2], 1, () => [order, id]).nextCursor)).toEqual([order, id]);
    }),
  );
});

test("any other cursor is refused in words, or gives a page of the list", async () => {
  const all = [..."abcdef"];
  await fc.assert(
    fc.property(jumbleOf(["-", "1", "99999999", ".", "a"]), (cursor) => {
      const items = unlessRefused(() => slicePage(all, { limit: 2, cursor }).items) ?? [];
      expect(items.length).toBeLessThanOrEqual(2);
      expect(all.join("")).toContain(items.join(""));
    }),
  );
});

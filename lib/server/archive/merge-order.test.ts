import * as fc from "fast-check";
import { expect, test } from "vitest";
import { mergeOrder } from "./merge-order";

test("a reverted turn stays between what came before it and what replaced it", () => {
  expect(mergeOrder(["ask", "answer", "bad ask", "bad answer"], ["ask", "answer", "new ask"])).toEqual([
    "ask",
    "answer",
    "bad ask",
    "bad answer",
    "new ask",
  ]);
});

test("loses no message, keeps the server's order, and is stable when repeated", async () => {
  const ids = fc.shuffledSubarray([..."abcdefghij"]);
  await fc.assert(
    fc.property(ids, ids, (stored, listed) => {
      const merged = mergeOrder(stored, listed);
      expect(merged.toSorted()).toEqual([...new Set([...stored, ...listed])].sort());
      expect(merged.filter((id) => listed.includes(id))).toEqual(listed);
      expect(mergeOrder(merged, listed)).toEqual(merged);
    }),
  );
});

import * as fc from "fast-check";
import { expect, test } from "vitest";
import { parseDiff } from "./parse-diff";

test("numbers each line by the side that it is on", () => {
  expect(parseDiff("Index: a\n==========\n--- a\n+++ a\n@@ -4,2 +7,2 @@\n-old\n+new\n same\n")).toEqual([
    { kind: "file", text: "a" },
    { kind: "hunk", text: "@@ -4,2 +7,2 @@" },
    { kind: "removed", text: "-old", number: 4 },
    { kind: "added", text: "+new", number: 7 },
    { kind: "same", text: " same", number: 8, oldNumber: 5 },
  ]);
});

test("shows every changed line, even one that looks like a header", async () => {
  const content = fc.array(fc.constantFrom("++ b", "-- a", "@@ -1 +1 @@", "Index: x", "", "code"), {
    minLength: 1,
  });
  await fc.assert(
    fc.property(content, content, (removed, added) => {
      const body = [...removed.map((line) => `-${line}`), ...added.map((line) => `+${line}`)];
      const lines = parseDiff(
        `--- a\n+++ a\n@@ -1,${removed.length} +1,${added.length} @@\n${body.join("\n")}\n`,
      );
      expect(lines.slice(2).map(({ text }) => text)).toEqual(body);
    }),
  );
});

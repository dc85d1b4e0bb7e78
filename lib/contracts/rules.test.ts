import * as fc from "fast-check";
import { expect, test } from "vitest";
import { findDecidingRule, matchesPattern } from "./rules";

test("a pattern matches what the same regular expression does", async () => {
  const over = (letters) => fc.string({ unit: fc.constantFrom(...letters), maxLength: 7 });
  await fc.assert(
    fc.property(over("ab *?["), over("ab *[\n"), (pattern, text) => {
      const source = pattern
        .replaceAll("[", "\\[")
        .replaceAll("?", ".")
        .replaceAll("*", ".*")
        .replace(/ \.\*$/, "( .*)?");
      expect(matchesPattern(pattern, text)).toBe(new RegExp(`^${source}$`, "s").test(text));
    }),
    { numRuns: 5000 },
  );
});

test("the last matching rule decides, however general", () => {
  const rules = [
    { action: "bash", pattern: "rm *", effect: "deny" },
    { action: "*", pattern: "*", effect: "allow" },
    { action: "bash", pattern: "git *", effect: "ask" },
  ];
  const effects = ["rm -r x", "git", "gitk"].map(
    (command) => findDecidingRule(rules, "bash", command).effect,
  );
  expect(effects).toEqual(["allow", "ask", "allow"]);
});

import * as fc from "fast-check";
import { expect, test } from "vitest";
import { hostileText } from "@/lib/testing/hostile-text";
import { assessCall } from "./assess-call";

const place = { directory: "/project", checkout: "/project" };
const assess = (command: string) =>
  assessCall({ action: "bash", tool: "bash", input: { command }, resources: [], ...place }, false);

test("any command is assessed, and one with a flag is offered no wider grant", async () => {
  const pieces = [
    ...[
      "$(",
      "${",
      "<(",
      "$((",
      "(",
      ")",
      "{ ",
      "}",
      "[[ ",
      "`",
      '"',
      "'",
      "\\",
      "<<a\n",
      ">",
      "|",
      ";",
      "&&",
    ],
    ...[
      "\n",
      " ",
      "a",
      "a=",
      "../",
      "! ",
      "if ",
      "case ",
      "eval ",
      "sh -c ",
      "sudo ",
      "env ",
      "cd ",
      "rm -r ",
    ],
  ];
  await fc.assert(
    fc.property(hostileText(pieces, 190_000), (command) => {
      const { risks, offers } = assess(command);
      expect(risks.length === 0 || offers.length === 0).toBe(true);
    }),
  );
});

test.each([
  ["characters", "a".repeat(200_001)],
  ["sub-commands", "a;".repeat(2001)],
  ["expansions", "a $(b) ".repeat(1001)],
  ["process substitutions", "<(".repeat(50_000)],
  ["substitutions inside each other", "$(".repeat(990)],
  ["substitutions that shells read again", "$(sh -c a".repeat(200)],
  ["shells inside each other", `${"eval ".repeat(5)}a`],
])("a command with too many %s is flagged as not checked", (_, command) => {
  expect(assess(command).risks).toContain("not-checked");
});

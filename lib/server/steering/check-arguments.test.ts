import * as fc from "fast-check";
import { expect, test } from "vitest";
import { checkArguments } from "./check-arguments";

const rules = [
  { action: "*", pattern: "*", effect: "allow" },
  { action: "read", pattern: "*.env", effect: "ask" },
  { action: "external_directory", pattern: "*", effect: "ask" },
  { action: "task", pattern: "general", effect: "deny" },
];
const setting = {
  name: "x",
  ruleSets: [rules],
  agents: ["general", "explore"],
  dialect: 1,
  directory: "/srv/shop",
  home: "/home/me",
};

function isAccepted(template, typed): boolean {
  try {
    checkArguments({ ...setting, template }, typed);
    return true;
  } catch {
    return false;
  }
}

test.each([
  ["Fix $ARGUMENTS", "the `total` in @src/cart.ts, as me@example.com said, for $5", true],
  ["Fix $ARGUMENTS", "with @explore", false],
  ["!`git diff` $ARGUMENTS", "mind the tests", true],
  ["!`gh pr view $1` $2", "412 briefly", true],
  ["@.env $ARGUMENTS", "as its author wrote it", true],
  [undefined, "", true],
  [undefined, "anything", false],
  ["Fix $ARGUMENTS", "with @general", false],
  ["Fix $ARGUMENTS", "@../other/notes.txt", false],
  ["Fix $ARGUMENTS", "@~/.ssh/config", false],
  ["Fix $ARGUMENTS", "@/etc/hostname", false],
  ["Look at @$1", "prod.env", false],
  ["!`gh pr view $1`", "412 --web", false],
  ["Wow!$ARGUMENTS", "`id`", false],
  ["Fix $ARGUMENTS `id`", "$'", false],
  ["Say $1 then $2", "$ARGUMENTS", false],
])("%j with %j is accepted: %s", (template, typed, expected) => {
  expect(isAccepted(template, typed)).toBe(expected);
});

/** The steps that opencode 1 takes, with JavaScript's replacement patterns in force. */
function scriptsRunFor(template: string, typed: string): string[] {
  const words = (typed.match(/"[^"]*"|'[^']*'|[^\s"']+/g) ?? []).map((word) =>
    word.replace(/^["']|["']$/g, ""),
  );
  const highest = Math.max(0, ...(template.match(/(?<=\$)\d+/g) ?? []).map(Number));
  const filled = template
    .replace(/\$(\d+)/g, (_, slot) =>
      words.slice(slot - 1, Number(slot) === highest ? undefined : slot).join(" "),
    )
    .replaceAll("$ARGUMENTS", typed);
  const whole = highest > 0 || template.includes("$ARGUMENTS") ? filled : `${filled}\n\n${typed}`;
  return [...whole.matchAll(/!`([^`]+)`/g)].map(([, script]) => script);
}

test("no typed word gets into a script", async () => {
  const made = (...pieces: string[]) =>
    fc.array(fc.constantFrom(...pieces), { maxLength: 7 }).map((all) => all.join(""));
  const templates = made("!`ls`", "!`ls $1`", "!", "`", "$1 ", "$2 ", "$ARGUMENTS", " ", "@", "text");
  const typings = made("EVIL", "!`", "`", "!", "$", "'", '"', "&", "$`", "ARGUMENTS", " ", "@", "7", "\n");
  await fc.assert(
    fc.property(templates, typings, (template, typed) => {
      if (isAccepted(template, typed.trim()))
        expect(scriptsRunFor(template, typed.trim()).join()).not.toContain("EVIL");
    }),
    { numRuns: 20_000 },
  );
});

test("outside git, opencode 1 takes a relative path from the root", () => {
  const outside = { ...setting, template: "$ARGUMENTS", mentionsFrom: "/" };
  expect(() => checkArguments(outside, "@etc/hostname")).toThrow(/without asking/);
  expect(() => checkArguments(outside, "@srv/shop/notes.txt")).not.toThrow();
});

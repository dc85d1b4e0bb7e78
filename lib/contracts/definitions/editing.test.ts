import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { effects } from "../rules";
import { addRule, addRules, moveRule } from "./arrange-rules";
import { getRules, setFields, setRules } from "./edit-fields";
import { asTyped, fromTyped, requireFields } from "./edit-text";
import { bodyOf } from "./frontmatter";
import { readDefinition } from "./read-definition";

const [v1, v2] = [1, 2].map((dialect) => ({ kind: "agent", dialect }));
const file = (...lines) => `---\n${lines.join("\n")}\n---\nHelp.\n`;

describe("changing a field", () => {
  test("changes only that line, with comments, an unknown key, CRLF and a fence at the very end", () => {
    const text = "\uFEFF---\r\n# ours\r\nmodel:   'a/old'  # cheap\r\n\r\nteam: [x,  y]\r\n---";
    expect(setFields(v1, text, { model: "a/new" })).toBe(text.replace("old", "new"));
    expect(setFields(v1, text, { steps: 5 })).toBe(text.replace("y]\r\n", "y]\r\nsteps: 5\r\n"));
    expect(setFields(v1, text, { prompt: "One\nTwo" })).toBe(`${text}\r\nOne\r\nTwo\r\n`);
  });

  test("is refused in a file that does not parse, or where an alias would spread it", () => {
    for (const text of [file("a: b: c"), file("a: [b"), `\n${file("mode: all")}`, "---js\n{}\n---\n"])
      expect(() => setFields(v1, text, { mode: "primary" })).toThrow(/source text/);
    expect(() =>
      setFields(v1, file("tools: &same", "  bash: false", "other: *same"), { tools: { bash: true } }),
    ).toThrow(/source text/);
  });

  test("keeps the file's format", () => {
    const native = file("model: a/b#high", "permissions: []");
    expect(setFields(v2, native, { temperature: 0.2, disable: true, model: "a/c" })).toBe(
      file(
        "model: a/c#high",
        "permissions: []",
        "request:",
        "  body:",
        "    temperature: 0.2",
        "disabled: true",
      ),
    );
    expect(setFields(v2, file("mode: all"), { temperature: 0.2, disable: true })).toBe(
      file("mode: all", "temperature: 0.2", "disable: true"),
    );
  });

  const entries = [
    [
      "description: Plain words",
      "description:   'single'   # why",
      'description: "double"',
      "description: >-\n  folded\n  twice",
      "description: |\n  kept\n",
    ],
    ["model: a/b", "model: a/b # pinned", '"model": a/b'],
    ["steps: 010", "steps: 1_000"],
    ["tags: [a,   b]", "tags:\n- a\n-   b # two", "tags: {a: 1}"],
    ["permission:\n    # careful\n    bash:\n     '*': ask\n    edit: deny", "permission: { edit: deny }"],
    ["备注: 只读"],
  ];
  const blocks = fc
    .shuffledSubarray(entries, { minLength: 1 })
    .chain((chosen) =>
      fc.tuple(
        ...chosen.map((spellings) =>
          fc.tuple(fc.constantFrom("", "\n", "# note\n"), fc.constantFrom(...spellings)),
        ),
      ),
    );
  const awkward = fc.string({ unit: fc.constantFrom(..."a1 :#'\"\n\t-*&!|>[{,\\\r\u0085\u2028审😀") });
  const value = fc.oneof(
    awkward,
    fc.constantFrom("true", "null", "010", "2027-01-01", "---", "~"),
    fc.integer(),
    fc.boolean(),
    fc.constant(null),
  );

  test("gives exactly that value, and keeps every byte of every other field", async () => {
    const field = fc.constantFrom("description", "model", "steps", "tags", "variant");
    await fc.assert(
      fc.property(
        blocks,
        fc.constantFrom("\n", "\r\n"),
        fc.constantFrom("", "\uFEFF"),
        field,
        value,
        (chosen, lineEnd, bom, key, next) => {
          const spell = (source) => source.replaceAll("\n", lineEnd);
          const text = bom + spell(file(...chosen.map((pair) => pair.join(""))));
          const edited = setFields(v1, text, { [key]: next });

          expect(requireFields(edited)).toEqual({ ...requireFields(text), [key]: next ?? undefined });
          expect(bodyOf(edited)).toBe(bodyOf(text));
          expect(edited.startsWith(bom + spell("---\n"))).toBe(true);
          expect(spell(edited.replaceAll("\r\n", "\n"))).toBe(edited);
          let from = 0;
          for (const piece of chosen
            .flat()
            .filter((each) => !new RegExp(`^"?${key}`).test(each) && each.trim())) {
            from = edited.indexOf(spell(piece), from);
            expect(from).toBeGreaterThan(0);
          }
          expect(setFields(v1, edited, { [key]: next })).toBe(edited);
        },
      ),
      { numRuns: 1000 },
    );
  });
});

describe("changing rules", () => {
  const text = file(
    "permission:",
    "  bash:",
    "    # never",
    "    'rm *': deny # really",
    "    '*': allow",
    "  edit: ask",
    "mode: all",
  );
  const rules = getRules(v1, requireFields(text));

  test("moves a rule with its comments", () => {
    expect(setRules(v1, text, moveRule(rules, 0, 1, true))).toBe(
      file(
        "permission:",
        "  bash:",
        "    '*': allow",
        "    # never",
        "    'rm *': deny # really",
        "  edit: ask",
        "mode: all",
      ),
    );
    expect(moveRule(rules, 2, -1, true).map(({ pattern }) => pattern)).toEqual(["*", "rm *", "*"]);
  });

  test("retypes a pattern in place, and keeps the comment above a removed rule", () => {
    expect(setRules(v1, text, rules.with(0, { ...rules[0], pattern: "mv *" }))).toBe(
      text.replace("'rm *'", '"mv *"'),
    );
    expect(setRules(v1, text, rules.slice(1))).toBe(text.replace("    'rm *': deny # really\n", ""));
  });

  test("puts a new catch-all before the rules that it would cancel", () => {
    const deny = { action: "bash", pattern: "rm *", effect: "deny" };
    const all = { action: "bash", pattern: "*", effect: "allow" };
    expect(addRule([deny], all, true)).toEqual([all, deny]);
  });

  test("keeps the plain effect that a tool's first pattern would replace", () => {
    const status = { action: "bash", pattern: "git status *", effect: "allow" };
    expect(addRules([], [status], true, { bash: "deny" })).toEqual([
      { action: "bash", pattern: "*", effect: "deny" },
      status,
    ]);
  });

  test("leaves opencode with exactly the rules that the form shows, in either format", async () => {
    const rule = fc.record({
      action: fc.constantFrom("read", "edit", "*"),
      pattern: fc.constantFrom("*", "a *", "*.env", "#x", "a: b", "yes", "'"),
      effect: fc.constantFrom(...effects),
    });
    const step = fc.oneof(rule, fc.tuple(fc.nat(5), fc.constantFrom(1, -1, 0)));
    const starts = [
      file("mode: all"),
      file("permission: deny"),
      file("permission: { edit: ask }"),
      file("permissions:", "- action: edit # e", "  resource: x", "  effect: ask"),
      file("permissions:", "  - { action: edit, resource: x, effect: ask }"),
    ];
    await fc.assert(
      fc.property(
        fc.constantFrom(...starts),
        fc.array(step, { minLength: 1, maxLength: 8 }),
        (start, steps) => {
          const isGrouped = !start.includes("permissions");
          let edited = start;
          for (const each of steps) {
            const shown = getRules(v2, requireFields(edited));
            let wanted = Array.isArray(each) ? shown.toSpliced(each[0], 1) : addRule(shown, each, isGrouped);
            if (each[1]) wanted = moveRule(shown, each[0], each[1], isGrouped);
            edited = setRules(v2, edited, wanted);
            expect(readDefinition({ kind: "agent", name: "a" }, edited, 2).settings.rules).toEqual(wanted);
          }
        },
      ),
      { numRuns: 400 },
    );
  });
});

test("typing in a text box keeps the BOM and the ends of other lines", async () => {
  const line = fc
    .tuple(fc.constantFrom("", "a", "b"), fc.constantFrom("\n", "\r\n"))
    .map((parts) => parts.join(""));
  await fc.assert(
    fc.property(fc.constantFrom("", "\uFEFF"), fc.array(line), fc.array(line), (bom, above, below) => {
      const [head, tail] = [bom + above.join(""), below.join("")];
      expect(fromTyped(head + tail, asTyped(head + tail))).toBe(head + tail);
      expect(fromTyped(`${head}old\n${tail}`, asTyped(`${head}new\n${tail}`), "\n")).toBe(
        `${head}new\n${tail}`,
      );
    }),
  );
});

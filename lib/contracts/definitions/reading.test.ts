import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { findOverrulingRule, matchesPattern } from "../rules";
import { expandCommand } from "./expand-command";
import { findFix } from "./fixes";
import { findNameFault, kinds, locate, pathFor } from "./paths";
import { findProblems, findRefusal } from "./problems";
import { readConfig } from "./read-config";
import { readDefinition } from "./read-definition";
import { templates } from "./templates";

const agent = { kind: "agent", name: "helper" } as const;
const file = (...lines) => `---\n${lines.join("\n")}\n---\nHelp.\n`;
const harmsOf = (text, located = agent) =>
  findProblems(located, text, 1).map(({ line, harm }) => [line, harm[1], harm[2]]);
const rulesOf = (text, dialect) =>
  readDefinition(agent, text, dialect).settings.rules.map((rule) => Object.values(rule).join(" "));

describe("a faulty file", () => {
  test.each([
    ["a colour's name", ["color: green"], [2, "breaks", undefined], ['color: "#16a34a"']],
    ["a colour that reads as a comment", ["color: #112233"], [2, "breaks", undefined], ['color: "#112233"']],
    ["a capital", ["mode: Primary"], [2, "breaks", "skips"], ["mode: primary"]],
    ["a decimal comma", ["temperature: 0,7"], [2, "breaks", "skips"], ["temperature: 0.7"]],
    ["yes for true", ["hidden: yes"], [2, "breaks", "skips"], ["hidden: true"]],
    ["an empty value", ["description:", "mode: all"], [2, "breaks", "skips"], ["mode: all"]],
    ["a date for a text", ["description: 2027-03-01"], [2, "breaks", "skips"], ['description: "2027-03-01"']],
    [
      "false for deny",
      ["permission:", "  bash: false"],
      [3, "breaks", "skips"],
      ["permission:", "  bash: deny"],
    ],
    ["tabs", ["permission:", "\tbash: deny"], [2, "breaks", "skips"], ["permission:", "  bash: deny"]],
    [
      "patterns for a fetch",
      ["permission:", "  webfetch:", '    "*": deny', "    x: allow"],
      [3, "breaks", undefined],
      ["permission:", "  webfetch: deny"],
    ],
    [
      "a bare colon",
      ["description: Use for: tests"],
      [2, "strips", undefined],
      ['description: "Use for: tests"'],
    ],
    [
      "a bare star",
      ["permission:", "  bash:", "    *: deny"],
      [4, "strips", "skips"],
      ["permission:", "  bash:", '    "*": deny'],
    ],
    [
      "one wrong effect in a map",
      ["permission:", "  bash:", '    "*": allow', '    "rm *": Deny'],
      [5, "breaks", "skips"],
      ["permission:", "  bash:", '    "*": allow', '    "rm *": deny'],
    ],
    [
      "a tool's rule indented between levels",
      ["permission:", "  bash:", "    ls: allow", "   edit: deny"],
      [5, "strips", "skips"],
      ["permission:", "  bash:", "    ls: allow", "  edit: deny"],
    ],
    [
      "patterns for a tool that is off",
      ["tools:", "  bash: false", "permission:", "  bash:", "    ls: allow"],
      [3, "loosens", "loosens"],
      ["tools:", "  bash: false", "permission:", "  bash:", '    "*": deny', "    ls: allow"],
    ],
    [
      "a catch-all placed last",
      ["permission:", "  bash:", "    rm *: deny", '    "*": ask'],
      [4, "note", undefined],
      ["permission:", "  bash:", '    "*": ask', "    rm *: deny"],
    ],
    ["a key twice", ["mode: all", "mode: primary"], [3, "strips", "skips"], ["mode: primary"]],
    [
      "uneven indentation",
      ["permission:", "    edit: deny", "  bash: deny"],
      [4, "strips", "skips"],
      ["permission:", "    edit: deny", "    bash: deny"],
    ],
    [
      "the other version's rules",
      ["permissions:", "  - { action: shell, resource: rm *, effect: deny }"],
      [2, "loosens", undefined],
      ["permission:", "  bash:", '    "rm *": deny'],
    ],
  ])("with %s is told by line, and fixed in one step", (_name, lines, harms, fixed) => {
    const text = file(...lines);
    expect(harmsOf(text)).toEqual([harms]);
    expect(findFix(agent, text, 1, findProblems(agent, text, 1)[0]).text).toBe(file(...fixed));
  });

  test.each([
    [["permission:", "  edit: deny", "permission:", "  bash: ask"]],
    [["permission:", "  bash:", "    ls: allow", "    rm: denied"]],
    [
      [
        "permissions:",
        ...[
          ["shell", "git *", "allow"],
          ["*", "*", "allow"],
          ["shell", "rm *", "deny"],
        ].map(([action, resource, effect]) => `  - ${JSON.stringify({ action, resource, effect })}`),
      ],
    ],
  ])("gets no fix that would lose a deny: %j", (lines) => {
    const text = file(...lines);
    expect(findFix(agent, text, 1, findProblems(agent, text, 1)[0])).toBeUndefined();
  });

  test("is any agent that is named like a property of every object", () => {
    expect(harmsOf("Hi", { kind: "agent", name: "constructor" })).toEqual([[1, "breaks", undefined]]);
  });

  test("with a list of tools is fixed so that no tool gains rights", () => {
    const text = file("tools: Read, Grep");
    const rules = rulesOf(findFix(agent, text, 1, findProblems(agent, text, 1)[0]).text, 1);
    expect(rules).toEqual(expect.arrayContaining(["bash * deny", "edit * deny"]));
    expect(rules.join()).not.toMatch(/allow|read|grep/);
  });

  test("with anything before its frontmatter has lost it, and gets it back", () => {
    const text = `\n${file("mode: all")}`;
    expect(harmsOf(text)).toEqual([[1, "strips", "strips"]]);
    expect(findFix(agent, text, 1, findProblems(agent, text, 1)[0]).text).toBe(file("mode: all"));
  });

  test("with JavaScript for frontmatter is reported and not run", () => {
    expect(harmsOf("---js\n{ mode: (globalThis.wasRun = true) }\n---\n")).toEqual([
      [1, "unchecked", "unchecked"],
    ]);
    expect(harmsOf(file("mode: !!js/function 'function () { globalThis.wasRun = true }'"))[0][1]).toBe(
      "strips",
    );
    expect(globalThis.wasRun).toBeUndefined();
  });

  test("that blows up through aliases, or is too long, is refused unread", () => {
    const bomb = Array.from(
      { length: 40 },
      (_, level) => `a${level + 1}: &a${level + 1} [*a${level}, *a${level}]`,
    );
    expect(findProblems(agent, file("a0: &a0 x", ...bomb), 1)[0].message).toMatch(/more than 20000 values/);
    expect(findProblems(agent, file(`description: ${"x".repeat(70_000)}`), 1)[0].message).toMatch(
      /longer than 64 KiB/,
    );
  });

  test("never makes the reader throw", async () => {
    const pieces = [
      "---",
      "\n",
      "\r\n",
      "permission",
      "permissions",
      "tools",
      "model",
      "request",
      ": ",
      "  ",
      "- ",
      "*a",
      "&a ",
      "[",
      "]",
      "{",
      "}",
      "deny",
      "null",
      "<<",
      "\t",
      "|",
      '"',
      "#",
      "__proto__",
    ];
    await fc.assert(
      fc.property(
        fc.array(fc.constantFrom(...pieces), { maxLength: 25 }),
        fc.constantFrom(...kinds),
        fc.constantFrom(1, 2),
        (parts, kind, dialect) => {
          const [located, text] = [{ kind, name: "x" }, `---\n${parts.join("")}\n---\n`];
          const problems = findProblems(located, text, dialect);
          for (const problem of problems) findFix(located, text, dialect, problem);
          expect(problems.length > 0 || readDefinition(located, text, dialect).settings).toBeTruthy();
        },
      ),
      { numRuns: 1500 },
    );
  });
});

describe("the two formats", () => {
  test("1.x's rules are renamed by 2.x, after those of `tools`", () => {
    const text = file("permission:", "  task: ask", "tools:", "  write: false");
    expect(rulesOf(text, 1)).toEqual(["edit * deny", "task * ask"]);
    expect(rulesOf(text, 2)).toEqual(["edit * deny", "subagent * ask"]);
  });

  test("an edit is refused that makes 2.x drop rules, or that breaks a teammate's 1.x", () => {
    const refusal = (before, after) =>
      findRefusal(findProblems(agent, before, 2), findProblems(agent, after, 2), 2)?.message;
    const classic = file("permission:", "  edit: deny");
    expect(refusal(classic, file("permission:", "  edit: deny", "disabled: false"))).toMatch(
      /opencode 2 would ignore these rules/,
    );
    expect(refusal(file("mode: all"), file("color: teal"))).toMatch(
      /opencode 1 would refuse the whole project/,
    );
    expect(refusal(file("color: teal"), file("color: teal", "mode: all"))).toBeUndefined();
  });

  test("every template loads in both without a problem", () => {
    for (const kind of kinds)
      for (const { textFor } of templates[kind])
        expect(findProblems({ kind, name: "123" }, textFor("123"), 1)).toEqual([]);
  });

  test("a config's definitions are found, and what takes 1.x down is told by line", () => {
    const config =
      '{\n // note\n "agent": { "a": { "mode": "all" } },\n "model": {env:MODEL},\n "permissions": [],\n}';
    expect(readConfig(config, 2)).toMatchObject({
      faults: [],
      definitions: [{ kind: "agent", settings: { name: "a" } }],
    });
    expect(readConfig(config, 1).faults).toMatchObject([{ at: 5, harm: "breaks" }]);
  });
});

describe("a rule that never applies", () => {
  test("is flagged when a catch-all follows it", () => {
    const [problem] = findProblems(
      agent,
      file("permission:", "  bash:", '    "rm *": deny', '    "*": allow'),
      1,
    );
    expect(problem).toMatchObject({
      line: 4,
      severity: "warning",
      message: expect.stringMatching(/never applies/),
    });
  });

  test("is never one that some input still reaches", async () => {
    const word = (...units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 4 });
    const pattern = word("a", " ", "*", "?");
    await fc.assert(
      fc.property(
        pattern,
        pattern,
        fc.array(word("a", "b", " "), { minLength: 20, maxLength: 40 }),
        (first, second, inputs) => {
          const rules = [
            { action: "bash", pattern: first, effect: "deny" },
            { action: "bash", pattern: second, effect: "allow" },
          ];
          const reached = inputs.some(
            (input) => matchesPattern(first, input) && !matchesPattern(second, input),
          );
          expect(reached && findOverrulingRule(rules, 0)).toBeFalsy();
        },
      ),
      { numRuns: 3000 },
    );
  });
});

test("only paths inside the definition folders are definitions", async () => {
  expect(locate(".opencode/agent/team/one.md", false)).toEqual({ kind: "agent", name: "team/one" });
  expect(locate(".claude/skills/a/b/SKILL.md", false)).toEqual({ kind: "skill", name: "b" });
  expect(locate("commands/x.md.disabled", true)).toEqual({ kind: "command", name: "x", isParked: true });
  const outside = ["../AGENTS.md", "/AGENTS.md", "README.md", "agents/x.md", ".opencode/plugins/x.md"];
  const inside = ["../x.md", "a/../../x.md", "..\\x.md", "/x.md", "x.MD", "x\n.md"].map(
    (rest) => `.opencode/agents/${rest}`,
  );
  expect([...outside, ...inside].filter((path) => locate(path, false))).toEqual([]);
  await fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom("a", "审", ".", "/", "-", " ") }), (name) => {
      expect(findNameFault("agent", name) ? name : locate(pathFor("agent", name, false), false)?.name).toBe(
        name,
      );
    }),
  );
});

test("a command's preview sets apart what is attached or run, also from its arguments", () => {
  expect(expandCommand("See @$1, then $2.", "a.ts !`id` too")).toEqual([
    { kind: "text", text: "See " },
    { kind: "file", text: "a.ts" },
    { kind: "text", text: ", then " },
    { kind: "shell", text: "id" },
    { kind: "text", text: " too." },
  ]);
});

test("a file whose lines end in CR alone is said to lose its frontmatter", () => {
  const { faults } = readDefinition({ kind: "agent", name: "a" }, "---\rmode: subagent\r---\rReview.", 1);
  expect(faults).toMatchObject([{ harm: "strips", cause: expect.stringContaining("CR alone") }]);
});

import { expect, test } from "vitest";
import { requireFields } from "@/lib/contracts/definitions/edit-text";
import { translateAgent } from "./translate";

// The colon makes the frontmatter something other than YAML.
const descriptions = ["Reviews", "Use when: reviewing"];

function permissionOf(description, lines, rules = {}) {
  const own = Object.entries({ "* *": "allow", ...rules }).map(([key, effect]) => {
    const [action, ...pattern] = key.split(" ");
    return { action, pattern: pattern.join(" "), effect };
  });
  const text = `---\ndescription: ${description}\n${lines}\n---\nGo.\n`;
  return requireFields(translateAgent(text, "a", { models: {}, mcpServers: [], rules: own, dialect: 1 }).text)
    .permission;
}

test.each([
  ["tools: Read # no Bash or Write", { "*": "deny", read: "allow" }],
  ["tools:\n  - Read # never Edit", { "*": "deny", read: "allow" }],
  ["tools : Read", { "*": "deny", read: "allow" }],
  ['"tools": [Read]', { "*": "deny", read: "allow" }],
  ["tools: Bash (git diff *)", { "*": "deny", bash: { "git diff *": "allow" } }],
  ["tools: Bash(echo $(date) *)", { "*": "deny", bash: { "echo $(date) *": "allow" } }],
  ["tools: Read *", { "*": "deny", read: "allow" }],
  ['tools: "*"', undefined],
  ["permissionMode: plan # safe", { edit: "deny", bash: "deny" }],
])("%j gives the same limits, however loose the rest", (lines, expected) => {
  for (const description of descriptions) expect(permissionOf(description, lines)).toEqual(expected);
});

test.each([" tools: Read", "tools: Bash(git diff"])("%j is refused", (lines) => {
  expect(() => permissionOf(descriptions[1], lines)).toThrow(/limits are not clear/);
});

test("a listed tool does not outrank the project's asks and denials", () => {
  const rules = { "gh_delete_* *": "deny", "bash *push*": "ask" };
  expect(Object.entries(permissionOf("Ships", "tools: mcp__gh, Bash(git:*)", rules))).toEqual([
    ["*", "deny"],
    ["gh_*", "allow"],
    ["gh_delete_*", "deny"],
    ["bash", { "git *": "ask" }],
  ]);
});

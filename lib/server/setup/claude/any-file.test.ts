import * as fc from "fast-check";
import { expect, test } from "vitest";
import { requireFields } from "@/lib/contracts/definitions/edit-text";
import { hostileText, unlessRefused } from "@/lib/testing/hostile-text";
import { translateAgent, translateCommand } from "./translate";
import { translateServer } from "./translate-mcp";

const rules = [{ action: "*", pattern: "*", effect: "allow" }];
const setting = { models: {}, mcpServers: ["gh"], rules, dialect: 1 };
const pieces = [
  ...[
    "\n",
    "  ",
    "- ",
    ": ",
    "#",
    "|",
    "[",
    "]",
    "(",
    ")",
    ",",
    '"',
    "*",
    "a",
    "$0",
    "<!--",
    "Read",
    "Bash(",
  ],
  ...["mcp__", "\ntools: ", "\ndisallowedTools: ", "\nname: ", "\nmodel: ", "\nmaxTurns: ", "{toString: 0}"],
];

test("any agent or command is refused in words, or becomes a file that can be read and has its body", async () => {
  const translators = fc.constantFrom(translateAgent, translateCommand);
  await fc.assert(
    fc.property(translators, hostileText(pieces, 60_000), (translate, lines) => {
      const text = unlessRefused(
        () => translate(`---\ndescription: a\n${lines}\n---\nGo.`, "a", setting).text,
      );
      if (text === undefined) return;
      expect(requireFields(text)).toHaveProperty("description");
      expect(text.endsWith("\nGo.\n")).toBe(true);
    }),
  );
});

test("a known key may hold any value", async () => {
  const key = fc.constantFrom(
    "name",
    "description",
    "model",
    "color",
    "maxTurns",
    "tools",
    "disallowedTools",
  );
  const odd = fc.constantFrom({ toString: 0 }, [{ toString: 0 }]);
  await fc.assert(
    fc.property(key, fc.oneof(odd, fc.jsonValue()), (name, value) => {
      const file = `---\n${JSON.stringify({ name: "a", description: "b", [name]: value })}\n---\nGo.`;
      const text = unlessRefused(() => translateAgent(file, "a", setting).text);
      if (text !== undefined) expect(requireFields(text).mode).toBe("subagent");
    }),
  );
});

test("an agent with too many tools is refused", () => {
  const tools = Array.from({ length: 501 }, (_, index) => `Bash(a${index})`);
  expect(() => translateAgent(`---\nname: a\ntools: ${tools}\n---\n`, "a", setting)).toThrow(
    "It lists more than 500 tools.",
  );
});

test("any MCP entry is refused in words, or becomes a local or a remote server", async () => {
  const value = fc.oneof(hostileText(["${", "a", ":-", "}"], 100_000), fc.jsonValue());
  const entries = fc.dictionary(fc.constantFrom("command", "args", "env", "url", "headers", "type"), value);
  await fc.assert(
    fc.property(entries, (entry) => {
      expect(["local", "remote", undefined]).toContain(
        unlessRefused(() => translateServer("a", entry, []))?.type,
      );
    }),
  );
});

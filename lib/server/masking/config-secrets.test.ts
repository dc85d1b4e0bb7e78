import { expect, test } from "vitest";
import { maskerFor } from "./config-secrets";
import { hideSettings } from "./hide-settings";
import { maskFile, unmaskConfig } from "./mask-file";
import { createMasker } from "./masker";

const masker = maskerFor(createMasker(), "opencode.jsonc");
const server = (entry) => JSON.stringify({ mcp: { a: entry } });
const command = (...words) => server({ command: ["run", ...words] });
const opaque = "wombat0123456789abcdefgh";

test.each([
  '{\n// "apiKey": "a wombat"\n}',
  '{\n/* "SLACK": "wombat" */\n}',
  '{\n// "command": ["x", "--api-key", "wombat"]\n}',
  '{"a": {}}, "apiKey": "wombat"}',
  "{\"options\": {apiKey:'wombat'}}",
  '{"environment": {"P": {env:P}, "DB_PASS": "wombat"}}',
  command("-e", "GITLAB=wombat"),
  command("--pat", "wombat"),
  command("--config", '{"apiKey":"wombat"}'),
  command("-c", "npx srv --api-key wombat"),
  command("--header=X-Api-Key: wombat"),
  command("--header=Authorization: Bearer wombat"),
  command("Server=x;Password=wombat;"),
  command("postgresql://u:p@(wombat@host/db"),
  server({ url: `https://example.com/s/${opaque}/mcp` }),
  server({ url: "https://wombat@example.com" }),
  server({ url: "https://example.com?a=b&auth=wombat" }),
])("the secret in %j is hidden, and survives a save", (text) => {
  const shown = maskFile(masker, text);
  expect(shown).not.toContain("wombat");
  expect(unmaskConfig(masker, text, shown)).toBe(text);
});

test("rules, references, models and remarks stay readable, in a broken file too", () => {
  const text = `\uFEFF{
    "$schema": "https://opencode.ai/config.json", // The key is in the vault.
    "model": "anthropic/claude-sonnet-4-5-20250929",
    // "*.key": "deny", "apiKey": "{env:KEY}"
    "permission": { "read": { "*.key": "deny", "LICENSE": "allow" } },
    "mcp": { "a": { "command": ["npx", "-y", "@scope/srv@1.2", "-e", "TOKEN={env:TOKEN}"], "headers": { "Authorization": "Bearer {env:T}" } } },
  }`;
  for (const each of [text, text.slice(0, -1)]) expect(maskFile(masker, each)).toBe(each);
});

test("the list of settings leaves out an address with a key in it", () => {
  const settings = { instructions: ["https://example.com/a.md?token=wombat", "https://example.com/b.md"] };
  expect(hideSettings(masker, settings).instructions).toEqual([
    "set, but not shown",
    settings.instructions[1],
  ]);
});

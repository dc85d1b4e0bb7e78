import { parseArgsStringToArgv } from "string-argv";
import type { Dialect } from "../dialect";
import { AppError } from "../errors";
import { mcpFormatOf, requireConfig, setInConfig, valueAt } from "./edit-config";
import { type Fields, isFields } from "./frontmatter";

/** An MCP server as a person types it. */
export interface McpEntry {
  name: string;
  type: "local" | "remote";
  /** Its command line, or its address. */
  target: string;
  /** Its environment or its headers, one `NAME=value` on each line. */
  pairs: string;
}

const keysBy = { local: ["command", "environment"], remote: ["url", "headers"] } as const;

const quoted = (word: string) =>
  /^[^\s"']+$/.test(word) ? word : word.includes('"') ? `'${word}'` : `"${word}"`;

export function readMcpEntry(text: string, dialect: Dialect, name: string): McpEntry {
  const fields = requireConfig(text, dialect);
  const found = valueAt(fields, [...mcpFormatOf(fields).path, name]);
  const { command, url, environment, headers } = isFields(found) ? found : ({} as Fields);
  const pairs = Object.entries(environment ?? headers ?? {})
    .map(([key, value]) => `${key}=${value}`)
    .join("\n");
  if (typeof url === "string") return { name, type: "remote", target: url, pairs };
  return { name, type: "local", target: [command ?? []].flat().map(String).map(quoted).join(" "), pairs };
}

function readPairs(typed: string): Fields | undefined {
  const entries = typed
    .split("\n")
    .filter((line) => line.trim())
    .map((line) => {
      const [, key, value = ""] = /^\s*(?:export\s+)?([\w.-]+)\s*[=:]\s*(.*?)\s*$/.exec(line) ?? [];
      if (!key) throw new AppError("invalid", "Write one NAME=value on each line.");
      return [key, value.replace(/^(["'])(.*)\1$/, "$2")];
    });
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** Touches only what differs from the entry in the file, so its other keys and its comments stay. */
export function writeMcpEntry(text: string, dialect: Dialect, entry: McpEntry, isNew: boolean): string {
  const { name, type, target, pairs } = entry;
  const fields = requireConfig(text, dialect);
  const path = [...mcpFormatOf(fields).path, name];
  if (isNew && valueAt(fields, path) !== undefined)
    throw new AppError("conflict", `There is a server called ${name} already.`);
  if (type === "remote" && !/^(https?:\/\/|\{env:)/.test(target.trim()))
    throw new AppError("invalid", "The address must begin with https:// or http://.");

  const before = readMcpEntry(text, dialect, name);
  const words = [valueAt(fields, [...path, "command"]) ?? []].flat().map(String);
  if (
    type === "local" &&
    target !== before.target &&
    words.some((word) => word.includes('"') && word.includes("'"))
  )
    throw new AppError("invalid", "This command holds both kinds of quote, so change it in the config file.");
  const [targetKey, pairsKey] = keysBy[type];
  const isOther = isNew || before.type !== type;
  const changes: Fields = {
    ...(isOther && { type, ...Object.fromEntries(keysBy[before.type].map((key) => [key, undefined])) }),
    ...((isOther || target !== before.target) && {
      [targetKey]: type === "local" ? parseArgsStringToArgv(target) : target.trim(),
    }),
    ...((isOther || pairs !== before.pairs) && { [pairsKey]: readPairs(pairs) }),
  };
  return Object.entries(changes).reduce(
    (edited, [key, value]) => setInConfig(edited, [...path, key], value),
    text,
  );
}

export function switchMcpEntry(text: string, dialect: Dialect, name: string, isOn: boolean): string {
  const { path, switchTo } = mcpFormatOf(requireConfig(text, dialect));
  const [key, value] = switchTo(isOn);
  return setInConfig(text, [...path, name, key], value);
}

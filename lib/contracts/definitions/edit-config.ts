import { applyEdits, modify } from "jsonc-parser";
import type { Dialect } from "../dialect";
import { AppError } from "../errors";
import { bomLength, type Fields, isFields, lineEndOf } from "./frontmatter";
import { readConfig } from "./read-config";

export type KeyPath = (string | number)[];

/** Without it, 1.x rewrites the file when it reads it. */
export const emptyConfig = '{\n  "$schema": "https://opencode.ai/config.json"\n}\n';

export function requireConfig(text: string, dialect: Dialect): Fields {
  const { fields, faults } = readConfig(text, dialect);
  if (fields) return fields;
  throw new AppError(
    "invalid",
    `The config must be mended first. Line ${String(faults[0]?.at)}: ${faults[0]?.cause}`,
  );
}

export const valueAt = (fields: unknown, path: KeyPath): unknown =>
  path.reduce<unknown>(
    (value, key) => (isFields(value) && Object.hasOwn(value, key) ? value[key] : undefined),
    fields,
  );

/** Comments, order and all other values stay. Undefined removes the key, and an index of -1 appends to a list. */
export function setInConfig(
  text: string,
  path: KeyPath,
  value: unknown,
  place: "first" | "last" = "last",
): string {
  const start = bomLength(text);
  const source = text.slice(start).trim() ? text.slice(start) : emptyConfig;
  const indent = /^[ \t]+(?=")/m.exec(source)?.[0] ?? "  ";
  const edits = modify(source, path, value, {
    formattingOptions: {
      insertSpaces: !indent.includes("\t"),
      tabSize: indent.length,
      eol: lineEndOf(source),
    },
    getInsertionIndex: (keys) => (place === "first" ? 0 : keys.length),
  });
  return text.slice(0, start) + applyEdits(source, edits);
}

/** Where a file keeps its MCP servers, and the key that switches one. 1.x's way works in both versions. */
export function mcpFormatOf(fields: Fields) {
  const listed = valueAt(fields, ["mcp", "servers"]);
  const isNative = isFields(listed) && typeof listed.type !== "string";
  return {
    path: isNative ? ["mcp", "servers"] : ["mcp"],
    switchTo: (isOn: boolean): [string, boolean] => (isNative ? ["disabled", !isOn] : ["enabled", isOn]),
  };
}

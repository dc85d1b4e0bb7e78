import {
  applyEdits,
  createScanner,
  findNodeAtLocation,
  format,
  modify,
  parseTree,
  visit,
} from "jsonc-parser";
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

function commentsIn(text: string): string[] {
  const comments: string[] = [];
  visit(text, { onComment: (offset, length) => void comments.push(text.slice(offset, offset + length)) });
  return comments;
}

/** Those that stood inside a replaced or removed value go above what is nearest to it. */
function withLostComments(before: string, after: string, path: KeyPath): string {
  const kept = new Set(commentsIn(after));
  const lost = commentsIn(before).filter((comment) => !kept.has(comment));
  const root = lost.length > 0 && parseTree(after);
  if (!root) return after;
  const nearest = path.reduce((node, key) => findNodeAtLocation(node, [key]) ?? node, root);
  const { offset } = nearest.parent?.type === "property" ? nearest.parent : nearest;
  const indent = /^[ \t]*/.exec(after.slice(after.lastIndexOf("\n", offset) + 1))?.[0];
  const lines = lost.map((comment) => comment + lineEndOf(before) + indent).join("");
  return after.slice(0, offset) + lines + after.slice(offset);
}

/** The library would remove an only entry and leave its trailing comma, which is then a syntax error. */
function withoutLoneComma(text: string, path: KeyPath): string {
  const root = parseTree(text);
  const [only, second] = (root && findNodeAtLocation(root, path.slice(0, -1)))?.children ?? [];
  if (!only || second) return text;
  const scanner = createScanner(text, true);
  scanner.setPosition(only.offset + only.length);
  scanner.scan();
  const next = scanner.getTokenOffset();
  return text[next] === "," ? text.slice(0, next) + text.slice(next + 1) : text;
}

/** Comments, order and all other values stay. Undefined removes the key, and an index of -1 appends to a list. */
export function setInConfig(
  text: string,
  path: KeyPath,
  value: unknown,
  place: "first" | "last" = "last",
): string {
  const start = bomLength(text);
  const written = text.slice(start).trim() ? text.slice(start) : emptyConfig;
  const source = value === undefined ? withoutLoneComma(written, path) : written;
  const indent = /^[ \t]+(?=")/m.exec(source)?.[0] ?? "  ";
  const eol = lineEndOf(source);
  const formattingOptions = { insertSpaces: !indent.includes("\t"), tabSize: indent.length, eol };
  const getInsertionIndex = (keys: string[]) => (place === "first" ? 0 : keys.length);

  // Left to itself, the library appends between the last entry and the remark at the end of its line.
  const [bare] = modify(source, [...path], value, { getInsertionIndex });
  const [whole, comma, remark] =
    (bare?.content.startsWith(",") && /^(,?)([ \t]*\/\/.*)/.exec(source.slice(bare.offset))) || [];
  if (bare && whole) {
    const head = `${source.slice(0, bare.offset)},${remark}${eol}`;
    const margin = /^[ \t]*/.exec(source.slice(source.lastIndexOf("\n", bare.offset) + 1))?.[0];
    const entry = margin + bare.content.slice(1) + comma;
    const spliced = head + entry + source.slice(bare.offset + whole.length);
    return (
      text.slice(0, start) +
      applyEdits(spliced, format(spliced, { offset: head.length, length: entry.length }, formattingOptions))
    );
  }
  const edited = applyEdits(
    source,
    modify(source, [...path], value, { formattingOptions, getInsertionIndex }),
  );
  return text.slice(0, start) + withLostComments(source, edited, path);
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

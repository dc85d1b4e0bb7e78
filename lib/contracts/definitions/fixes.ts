import { attempt } from "../attempt";
import type { Dialect } from "../dialect";
import { effects, type Rule } from "../rules";
import { toPermission, withPath } from "./edit-fields";
import { readFields, withFields } from "./edit-text";
import { commonTools } from "./field-schemas";
import { asText, bomLength, type Fields, findLayout, isFields, lineEndOf } from "./frontmatter";
import type { Located } from "./paths";
import { type Finding, findProblems } from "./problems";
import { actionFor, rulesOf, splitModel } from "./read-agent";
import { isSame, quote } from "./splice-yaml";

export interface Fix {
  label: string;
  text: string;
}

type Candidate = [label: string, attempt: () => string];

const namedColors = new Map(
  Object.entries({
    red: "#dc2626",
    orange: "#ea580c",
    yellow: "#ca8a04",
    green: "#16a34a",
    cyan: "#0891b2",
    blue: "#2563eb",
    purple: "#9333ea",
    pink: "#db2777",
  }),
);
const ruleKeys = ["permission", "permissions", "tools"];

function inFrontmatter(text: string, edit: (source: string) => string): string {
  const { start = 0, end = 0 } = findLayout(text) ?? {};
  return text.slice(0, start) + edit(text.slice(start, end)) + text.slice(end);
}

/** Edits to the text around one line, for what does not parse or parses as something else. */
function lineCandidates(text: string, index: number): Candidate[] {
  const lines = text.split("\n");
  const line = lines[index] ?? "";
  const withLine = (at: number, ...replacement: string[]) =>
    lines.toSpliced(at, 1, ...replacement).join("\n");
  const indentOf = (each = "") => /^ */.exec(each)?.[0] ?? "";
  const key = /^\s*[^\s#][^:]*:/.exec(line)?.[0];
  const twin = lines.findLastIndex((each, at) => at < index && key && each.startsWith(key));
  const isPlainTwin =
    twin >= 0 &&
    /:[ \t]*[^\s|>&{[#]/.test(lines[twin] ?? "") &&
    !/deny|false/.test(lines[twin] ?? "") &&
    indentOf(lines[twin + 1]).length <= indentOf(line).length;
  // Lined up with a tool's patterns, another tool's rule would become one of them.
  const isTool = commonTools.some((tool) => line.trimStart().startsWith(`${tool}:`));
  const model = isTool
    ? lines[lines.findLastIndex((each, at) => at < index && /^\w/.test(each)) + 1]
    : lines[index - 1];
  const quoted = line.replace(
    /^(\s*[\w-]+:[ \t]+)([^"'\s][^\r]*)/,
    (_, head, value) => head + quote(value.trim()),
  );
  return [
    [
      "Quote the pattern",
      () =>
        withLine(
          index,
          line.replace(/^(\s*)(\*[^:]*):/, (_, indent, pattern) => `${indent}${quote(pattern)}:`),
        ),
    ],
    ["Remove the earlier one", () => (isPlainTwin ? withLine(twin) : text)],
    [
      "Line it up",
      () => (indentOf(line) && indentOf(model) ? withLine(index, indentOf(model) + line.trimStart()) : text),
    ],
    ["Quote the value", () => withLine(index, quoted)],
  ];
}

function fileCandidates(text: string): Candidate[] {
  const lineEnd = lineEndOf(text);
  const [bom, rest] = [text.slice(0, bomLength(text)), text.slice(bomLength(text))];
  const misplaced = /^\s*(<!--.*?-->)?\s*([-–—]+)[ \t]*\r?\n(.*?\n)\2[ \t]*(?:\r?\n|$)/s;
  return [
    [
      "Indent with spaces",
      () =>
        inFrontmatter(text, (source) =>
          source.replace(/^[\t\u00a0 ]+/gm, (indent) =>
            indent.replaceAll("\t", "  ").replaceAll("\u00a0", " "),
          ),
        ),
    ],
    [
      "Put the frontmatter first",
      () =>
        findLayout(text)
          ? text
          : bom +
            rest.replace(
              misplaced,
              (_, comment, _fence, source) =>
                `---${lineEnd}${source}---${lineEnd}${comment ? comment + lineEnd : ""}`,
            ),
    ],
    [
      "Close the frontmatter",
      () => (findLayout(text)?.isClosed === false ? text.replace(/\n(?=\r?\n)/, `\n---${lineEnd}`) : text),
    ],
  ];
}

/** What a mistyped value was probably meant to be. */
function guessValues(key: string, value: unknown): unknown[] {
  if (typeof value === "boolean") return [value ? "allow" : "deny"];
  if (key === "model" && isFields(value)) return [splitModel(value as never).model];
  // The strictest, so that nothing gains rights.
  if (isFields(value)) {
    const given = Object.values(value);
    const isSound = given.every((each) => effects.some((effect) => effect === each));
    return isSound ? effects.filter((effect) => given.includes(effect)).slice(-1) : [];
  }
  if (typeof value !== "string") return [];
  const word = value
    .trim()
    .toLowerCase()
    .replace(/^[“‘]|[”’]$/g, "");
  const truth = /^(true|yes|on)$/.test(word) || (/^(false|no|off)$/.test(word) ? false : undefined);
  const number = /^\d+([.,]\d{1,2})?$/.test(word) ? Number(word.replace(",", ".")) : undefined;
  return [namedColors.get(word), number, truth, word].filter((guess) => guess !== undefined);
}

/** Rules in a spelling that this version does not read, as 1.x's format has them. */
function strayRules({ tools, permissions }: Fields): Rule[] {
  const classicName = (action: string) =>
    ["bash", "task"].find((tool) => actionFor(tool, 2) === action) ?? action;
  if (Array.isArray(permissions))
    return permissions.map(({ action, resource, effect }) => ({
      action: classicName(action),
      pattern: resource,
      effect,
    }));
  if (permissions || isFields(tools)) return rulesOf(permissions);
  const allowed = asText(tools)
    .toLowerCase()
    .split(/\s*,\s*/);
  // A list says that only these may be used. Allowing them outright would lift the project's own rules.
  return commonTools
    .filter((tool) => !allowed.includes(tool) && !(tool === "edit" && allowed.includes("write")))
    .map((action) => ({ action, pattern: "*", effect: "deny" }));
}

function fieldCandidates(text: string, fields: Fields, path: string[], name: string): Candidate[] {
  const [top = ""] = path;
  const value = path.reduce<unknown>((each, key) => (each as Fields | undefined)?.[key], fields);
  const set = (at: string[], to: unknown) => withFields(text, withPath(fields, at, to));
  const renamed = (to: string, moved: unknown) =>
    withFields(
      text,
      Object.fromEntries(
        Object.entries(fields).flatMap(([key, each]) =>
          key === top ? [[to, moved]] : key === to ? [] : [[key, each]],
        ),
      ),
    );
  const candidates = guessValues(top, value).map(
    (guess): Candidate => [`Change it to ${guess}`, () => set(path, guess)],
  );

  const siblings = (fields.permission as Fields | undefined)?.[path[1] ?? ""];
  for (const [at, rules] of [
    [path.slice(0, 2), siblings],
    [[top], fields.permission],
  ] as const)
    if (top === "permission" && path.length === 3 && isFields(rules) && "*" in rules)
      candidates.push(["Put the catch-all first", () => set([...at], { "*": rules["*"], ...rules })]);
  const rightKey = { hide: "hidden", disabled: "disable" }[top];
  if (rightKey) candidates.push([`Call it ${rightKey}`, () => renamed(rightKey, value)]);
  if (top === "name" && value === undefined)
    candidates.push([`Name it ${name}`, () => withFields(text, { name, ...fields })]);
  if (top === "permissions" && Array.isArray(value))
    candidates.push([
      "Use opencode 2's names",
      () =>
        set(
          path,
          value.map((rule) => ({ ...rule, action: actionFor(rule.action, 2) })),
        ),
    ]);
  if (path.length === 1 && value && (top === "permissions" || top === "tools")) {
    const rules = [...rulesOf(fields.permission), ...strayRules({ [top]: value })];
    // That format groups rules by tool, which must not reorder them.
    if (isSame(rulesOf(toPermission(rules)), rules))
      candidates.push(["Rewrite as permission", () => renamed("permission", toPermission(rules))]);
  }
  const switchedOff =
    top === "tools" && value === false
      ? (fields.permission as Fields | undefined)?.[path[1] ?? ""]
      : undefined;
  if (isFields(switchedOff))
    candidates.unshift([
      "Deny the rest",
      () => set(["permission", path[1] ?? ""], { "*": "deny", ...switchedOff }),
    ]);
  return candidates;
}

/** Advice may come to light once nothing worse hides it. */
function isMilder(after: Finding[], before: Finding[]): boolean {
  const harmful = (findings: Finding[]) =>
    findings.filter(({ harm }) => Object.values(harm).some((each) => each && each !== "note")).length;
  return (harmful(after) - harmful(before) || after.length - before.length) < 0;
}

/** A change that is known to make the problem go away, if one of the usual ones does. None drops a rule. */
export function findFix(located: Located, text: string, dialect: Dialect, problem: Finding): Fix | undefined {
  const fields = readFields(text);
  const path = typeof problem.at === "number" ? [] : problem.at.map(String);
  const [top = ""] = path;
  const isRemovable = fields && top && !ruleKeys.includes(top) && !/^disabled?$/.test(top);
  const candidates: Candidate[] = [
    ...fileCandidates(text),
    ...(fields && top
      ? attempt(
          () => fieldCandidates(text, fields, path, located.name),
          () => [],
        )
      : []),
    // A parser often notices only on the next line.
    ...(fields ? [1] : [1, 2]).flatMap((back) => lineCandidates(text, problem.line - back)),
    ...(isRemovable
      ? [[`Remove ${top}`, () => withFields(text, withPath(fields, [top], null))] satisfies Candidate]
      : []),
  ];
  const before = findProblems(located, text, dialect);

  for (const [label, edit] of candidates) {
    const fixed = attempt(edit, () => text);
    if (fixed === text) continue;
    const after = findProblems(located, fixed, dialect);
    // Once the text parses further, it may show problems that were hidden so far.
    const isBetter = fields
      ? readFields(fixed) &&
        isMilder(after, before) &&
        !after.some(({ at }) => String(at) === String(problem.at))
      : after.every(({ at }) => typeof at !== "number" || at > problem.line);
    if (isBetter) return { label, text: fixed };
  }
  return undefined;
}

import yaml from "js-yaml";
import { isCollection, isMap, isScalar, type ParsedNode, parseDocument } from "yaml";
import { type Fields, isFields } from "./frontmatter";

// Rewrites YAML from one value to another, copying all source that need not change. The `yaml` package
// only says where things are: its own printer re-spaces and re-wraps lines that nobody touched.

type Collection = Fields | unknown[];

interface Entry {
  key: string;
  /** Of the key, or of a list item's value. */
  start: number;
  keyEnd: number;
  node: ParsedNode | null;
}

const isNested = (value: unknown): value is Collection => Array.isArray(value) || isFields(value);
const hasEntries = (value: unknown): value is Collection => isNested(value) && Object.keys(value).length > 0;

/** Key order counts, since it is the order of rules. */
export const isSame = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

function load(source: string): unknown {
  try {
    return (yaml.safeLoad(`key: ${source}`) as Fields).key;
  } catch {
    return undefined;
  }
}

/** JSON, with the characters escaped that YAML does not take as they are. */
export const quote = (value: unknown) =>
  JSON.stringify(value).replace(
    /[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

function writeInline(value: unknown, like?: ParsedNode | null, inFlow = false): string {
  if (typeof value !== "string") return quote(value);
  const type = isScalar(like) ? like.type : undefined;
  if (type === "QUOTE_DOUBLE" || quote(value) !== JSON.stringify(value)) return quote(value);
  // A bare colon is valid YAML, but is mangled if opencode ever has to repair the file.
  const mayBeBare = inFlow ? type === "PLAIN" && /^[\w/.-]+$/.test(value) : !/[:\n]/.test(value);
  const written = type === "QUOTE_SINGLE" ? `'${value.replaceAll("'", "''")}'` : mayBeBare && value;
  return written && load(written) === value ? written : quote(value);
}

const writeKey = (key: string) => (/^[A-Za-z_][\w-]*$/.test(key) ? writeInline(key) : quote(key));

export function spliceYaml(source: string, before: Fields, after: Fields, lineEnd: string): string {
  const lineStart = (offset: number) => (offset === 0 ? 0 : source.lastIndexOf("\n", offset - 1) + 1);
  const nextLine = (offset: number) => source.indexOf("\n", offset - 1) + 1 || source.length;
  const isBlock = (node: unknown) => isCollection(node) && !node.flow;

  function entriesOf(node: ParsedNode | null): Entry[] {
    if (!isCollection(node)) return [];
    if (!isMap(node))
      return node.items.map((item, index) => ({
        key: `${index}`,
        start: item.range[0],
        keyEnd: item.range[0],
        node: item,
      }));
    return node.items.map(({ key, value }) => {
      const [start, keyEnd] = key.range;
      const written = source.slice(start, keyEnd);
      return { key: String(load(written) ?? written), start, keyEnd, node: value };
    });
  }

  /** Without the comments that follow a block. */
  function endOf({ node, keyEnd }: Entry): number {
    const last = isBlock(node) ? entriesOf(node).at(-1) : undefined;
    if (last) return endOf(last);
    return node && node.range[1] > node.range[0] ? node.range[1] : keyEnd + 1;
  }

  /** What follows a key's colon, through the end of its last line. */
  function writeValue(value: unknown, indent: string, comment = "", like?: ParsedNode | null): string {
    if (hasEntries(value)) return comment + lineEnd + writeEntries(value, `${indent}  `);
    const type = isScalar(like) ? like.type : undefined;
    if (typeof value === "string" && (value.includes("\n") || type?.startsWith("BLOCK"))) {
      const lines = value.replace(/\n$/, "").split("\n");
      const header =
        (type === "BLOCK_FOLDED" && lines.length === 1 ? ">" : "|") + (value.endsWith("\n") ? "" : "-");
      const block = [header + comment, ...lines.map((line) => line && `${indent}  ${line}`), ""].join(
        lineEnd,
      );
      if (load(block) === value) return ` ${block}`;
    }
    return ` ${writeInline(value)}${comment}${lineEnd}`;
  }

  function writeEntry(key: string | undefined, value: unknown, indent: string): string {
    if (key !== undefined) return `${indent}${writeKey(key)}:${writeValue(value, indent)}`;
    const item = hasEntries(value)
      ? writeEntries(value, `${indent}  `).trimStart()
      : writeInline(value) + lineEnd;
    return `${indent}- ${item}`;
  }

  function writeEntries(value: Collection, indent: string): string {
    return Object.entries(value)
      .map(([key, each]) => writeEntry(Array.isArray(value) ? undefined : key, each, indent))
      .join("");
  }

  /** The source from `from` to `to` with the node's values changed where they stand, if its shape allows that. */
  function editInPlace(
    node: ParsedNode | null,
    old: unknown,
    value: unknown,
    [from, to]: [number, number],
    inFlow = false,
  ): string | undefined {
    if (isSame(old, value)) return source.slice(from, to);
    if (!node || node.range[0] === node.range[1]) return undefined;
    const isFlow = isCollection(node) && Boolean(node.flow);
    if (
      isCollection(node) &&
      isNested(old) &&
      isNested(value) &&
      isSame(Object.keys(old), Object.keys(value))
    ) {
      let copied = from;
      const pieces = entriesOf(node).map((entry) => {
        const span: [number, number] = [copied, endOf(entry)];
        copied = span[1];
        return editInPlace(
          entry.node,
          (old as Fields)[entry.key],
          (value as Fields)[entry.key],
          span,
          isFlow,
        );
      });
      return pieces.includes(undefined) ? undefined : pieces.join("") + source.slice(copied, to);
    }
    const isOneLine = !isNested(value) && !String(value).includes("\n");
    const fits = isCollection(node)
      ? isFlow
      : isOneLine && !(isScalar(node) && node.type?.startsWith("BLOCK"));
    if (!fits && !inFlow) return undefined;
    return (
      source.slice(from, node.range[0]) + writeInline(value, node, inFlow) + source.slice(node.range[1], to)
    );
  }

  /** An entry's whole lines. `key` is undefined in a list. */
  function editEntry(
    entry: Entry,
    key: string | undefined,
    old: unknown,
    value: unknown,
    indent: string,
  ): string {
    const { node, start, keyEnd } = entry;
    const end = nextLine(endOf(entry));
    const head =
      source.slice(lineStart(start), start) +
      (key === undefined || key === entry.key ? source.slice(start, keyEnd) : writeKey(key));
    const inPlace = editInPlace(node, old, value, [keyEnd, end]);
    if (inPlace !== undefined) return head + inPlace;
    if (key === undefined) return writeEntry(key, value, indent);

    const below = nextLine(keyEnd);
    if (isBlock(node) && isNested(old) && hasEntries(value) && Array.isArray(old) === Array.isArray(value))
      return head + source.slice(keyEnd, below) + editBlock(node, old, value, below);
    const isInline = isScalar(node) && !node.type?.startsWith("BLOCK");
    const rest = isInline ? source.slice(endOf(entry), end) : source.slice(keyEnd, below);
    return `${head}:${writeValue(value, indent, /[ \t]+#[^\r\n]*/.exec(rest)?.[0], node)}`;
  }

  /** For each new entry, the old one that it continues: its namesake or equal, or else the one that it replaces. */
  function matchEntries(entries: Entry[], old: Collection, value: Collection): (Entry | undefined)[] {
    const unused = new Set(entries);
    const take = (entry: Entry | undefined) => (entry && unused.delete(entry) ? entry : undefined);
    const isList = Array.isArray(value);
    return Object.entries(value)
      .map(([key, each]) =>
        take(
          [...unused].find((entry) =>
            isList ? isSame((old as Fields)[entry.key], each) : entry.key === key,
          ),
        ),
      )
      .map((entry, index) => entry ?? take(entries[index]));
  }

  /** From `from` through the last entry's line. Comments above an entry move with it, and outlive it. */
  function editBlock(node: ParsedNode | null, old: Collection, value: Collection, from: number): string {
    const entries = entriesOf(node);
    const indent = /^ */.exec(source.slice(lineStart(entries[0]?.start ?? 0)))?.[0] ?? "";
    const commentsAbove = (entry: Entry) => {
      const previous = entries[entries.indexOf(entry) - 1];
      return source.slice(previous ? nextLine(endOf(previous)) : from, lineStart(entry.start));
    };
    const matches = matchEntries(entries, old, value);
    const pieces = Object.entries(value).map(([name, each], index) => {
      const [entry, key] = [matches[index], Array.isArray(value) ? undefined : name];
      return entry
        ? commentsAbove(entry) + editEntry(entry, key, (old as Fields)[entry.key], each, indent)
        : writeEntry(key, each, indent);
    });
    for (const [index, entry] of entries.entries())
      if (!matches.includes(entry)) pieces.splice(index, 0, commentsAbove(entry));
    return pieces.join("");
  }

  const root = parseDocument(source, { uniqueKeys: false }).contents;
  const last = entriesOf(root).at(-1);
  if (isCollection(root) && root.flow) return editInPlace(root, before, after, [0, source.length]) ?? source;
  if (!last) return source + writeEntries(after, "");
  return editBlock(root, before, after, 0) + source.slice(nextLine(endOf(last)));
}

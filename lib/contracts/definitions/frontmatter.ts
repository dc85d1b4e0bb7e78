import yaml from "js-yaml";

// Both versions read frontmatter with gray-matter on js-yaml 3, which differs from current YAML in small
// ways: `010` is 8, and a tab ends a map. So we parse with that version too. gray-matter itself is left out,
// because it evaluates `---js`.

export type Fields = Record<string, unknown>;

const maxLength = 64 * 1024;
// Aliases let a few lines stand for billions of values.
const maxValues = 20_000;

export const isFields = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && Object.getPrototypeOf(value) === Object.prototype;

/** For a field that should be a text. `String` would throw at a map with a key called `toString`. */
export function asText(value: unknown): string {
  if (Array.isArray(value)) return value.map(asText).join();
  return isFields(value) ? "" : String(value ?? "");
}

/** Where the parts of a file lie. The frontmatter is whole lines, without its fences. */
export interface Layout {
  language: string;
  start: number;
  end: number;
  bodyStart: number;
  isClosed: boolean;
}

export const bomLength = (text: string) => (text.startsWith("\uFEFF") ? 1 : 0);
export const lineEndOf = (text: string) => /\r?\n/.exec(text)?.[0] ?? "\n";

/** Undefined if no frontmatter opens the file. */
export function findLayout(text: string): Layout | undefined {
  const opening = /^\uFEFF?---(?!-)([^\n]*)\n/.exec(text);
  if (!opening) return undefined;
  const language = opening[1]?.trim() || "yaml";
  const start = opening[0].length;
  const end = text.indexOf("\n---", start - 1) + 1;
  if (end === 0) return { language, start, end: text.length, bodyStart: text.length, isClosed: false };
  const fence = /^---\r?\n?/.exec(text.slice(end, end + 5))?.[0] ?? "";
  return { language, start, end, bodyStart: end + fence.length, isClosed: true };
}

export const bodyOf = (text: string) => text.slice(findLayout(text)?.bodyStart ?? bomLength(text));

export type Parsed =
  | { fields: Fields; failure?: undefined }
  | { fields?: undefined; failure: { line: number; cause: string; isUnchecked?: boolean } };

function isSmall(fields: unknown): boolean {
  const pending = [fields];
  for (const value of pending) {
    if (pending.length > maxValues) return false;
    if (typeof value === "object" && value) for (const each of Object.values(value)) pending.push(each);
  }
  return true;
}

function describeFailure(error: unknown): NonNullable<Parsed["failure"]> {
  const { reason, mark } = error as { reason?: string; mark?: { line: number } };
  // Some reasons go on to quote the file.
  const cause = reason?.replace(/ ["!].*|;.*/s, "");
  return {
    line: (mark?.line ?? 0) + 2,
    cause: `The frontmatter is not valid${cause ? ` YAML (${cause})` : ""}.`,
  };
}

/** Evaluates nothing. */
export function parseFrontmatter(text: string): Parsed {
  const layout = findLayout(text);
  if (!layout) return { fields: {} };
  const unchecked = (cause: string) => ({ failure: { line: 1, cause, isUnchecked: true } });
  if (/^(js|javascript)$/i.test(layout.language))
    return unchecked("The frontmatter is JavaScript, which opencode runs and Wheelhouse does not.");
  if (layout.end > maxLength) return unchecked(`The frontmatter is longer than ${maxLength / 1024} KiB.`);

  // gray-matter leaves out the last line feed, which shows in a block that keeps its ending.
  const source = text.slice(layout.start, layout.end - (layout.isClosed ? 1 : 0));
  if (source.split("\n").every((line) => /^(#|$)/.test(line.trim()))) return { fields: {} };
  if (!/^(ya?ml|json)$/i.test(layout.language))
    return { failure: { line: 1, cause: "Only YAML or JSON can follow the opening ---." } };
  try {
    const fields = layout.language === "json" ? JSON.parse(source) : yaml.safeLoad(source);
    if (!isFields(fields))
      return { failure: { line: 2, cause: "The frontmatter is not a list of “key: value” lines." } };
    return isSmall(fields) ? { fields } : unchecked(`The frontmatter holds more than ${maxValues} values.`);
  } catch (error) {
    return { failure: describeFailure(error) };
  }
}

/** What opencode tries once parsing has failed: it takes each top-level value that holds a colon as text. */
export function repairColons(text: string): string {
  const layout = findLayout(text);
  if (!layout?.isClosed || !/^---\r?\n/.test(text)) return text;
  const lines = text.slice(layout.start, layout.end).split(/\r?\n/);
  const repaired = lines.map((line) => {
    const [, key, rest = ""] = /^([A-Za-z_]\w*)\s*:(.*)$/.exec(line) ?? [];
    const value = rest.trim();
    return value.includes(":") && !/^["']/.test(value) ? `${key}: |-\n  ${value}` : line;
  });
  return text.slice(0, layout.start) + repaired.join("\n") + text.slice(layout.end);
}

/** The line of a field, or of as much of its path as can be found. */
export function lineOf(text: string, path: readonly PropertyKey[]): number {
  const lines = text.slice(0, findLayout(text)?.end ?? 0).split("\n");
  let found = 0;
  for (const [depth, key] of path.entries()) {
    const spellings = ["", '"', "'"].map((quote) => `${quote}${String(key)}${quote}:`);
    const next = lines.findIndex(
      (line, index) =>
        index > found && spellings.some((each) => (depth ? line.trimStart() : line).startsWith(each)),
    );
    if (next < 0) break;
    found = next;
  }
  return found + 1;
}

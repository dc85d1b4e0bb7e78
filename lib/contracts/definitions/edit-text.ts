import { AppError } from "../errors";
import { bodyOf, bomLength, type Fields, findLayout, lineEndOf, parseFrontmatter } from "./frontmatter";
import { isMisplaced } from "./read-definition";
import { isSame, spliceYaml } from "./splice-yaml";

/** Undefined where only a part could be read, so that nothing is ever rewritten from that part. */
export const readFields = (text: string): Fields | undefined =>
  isMisplaced(text) ? undefined : parseFrontmatter(text).fields;

export function requireFields(text: string): Fields {
  const fields = readFields(text);
  if (fields) return fields;
  throw new AppError("invalid", "The frontmatter cannot be read, so it can only be changed as source text.");
}

/** The text with these fields, and every byte kept that does not have to change. */
export function withFields(text: string, fields: Fields): string {
  const before = requireFields(text);
  if (isSame(before, fields)) return text;
  const lineEnd = lineEndOf(text);
  const layout = findLayout(text);
  if (!layout)
    return withFields(`${text.slice(0, bomLength(text))}---${lineEnd}---${lineEnd}${bodyOf(text)}`, fields);

  const source = text.slice(layout.start, layout.end).replace(/[^\n]$/, `$&${lineEnd}`);
  // A line after a block that keeps its ending would lengthen that, so there a new field goes first.
  const added = Object.entries(fields).filter(([key]) => !Object.hasOwn(before, key));
  for (const ordered of [fields, { ...Object.fromEntries(added), ...fields }]) {
    const edited =
      text.slice(0, layout.start) + spliceYaml(source, before, ordered, lineEnd) + text.slice(layout.end);
    // Read back as opencode will. An alias, for one, can carry an edit into a field that was not meant.
    if (isSame(parseFrontmatter(edited).fields, ordered)) return edited;
  }
  throw new AppError(
    "invalid",
    "That change would alter other fields too, so it can only be made in the source text.",
  );
}

export function withBody(text: string, body: string): string {
  const layout = findLayout(text);
  const lineEnd = lineEndOf(text);
  if (body === bodyOf(text)) return text;
  if (!layout) {
    // A body that opens with dashes would be taken for frontmatter.
    const fences = findLayout(body) ? `---${lineEnd}---${lineEnd}` : "";
    return text.slice(0, bomLength(text)) + fences + body;
  }
  const head = text.slice(0, layout.bodyStart).replace(/[^\n]$/, `$&${lineEnd}`);
  return head + (layout.isClosed ? "" : `---${lineEnd}`) + body;
}

/** As a text box shows it. */
export const asTyped = (text: string) => text.slice(bomLength(text)).replaceAll("\r\n", "\n");

/** Takes back what a text box made of `original`: lines around the change keep their own ends, and the BOM stays. */
export function fromTyped(original: string, typed: string, lineEnd = lineEndOf(original)): string {
  const linesOf = (text: string) => text.split(/(?<=\n)/);
  const old = linesOf(original.slice(bomLength(original)));
  const lines = linesOf(typed.replaceAll("\r\n", "\n"));
  const isKept = (index: number) => old.at(index)?.replace(/\r\n$/, "\n") === lines.at(index);
  const shared = Math.min(old.length, lines.length);
  let [head, tail] = [0, 0];
  while (head < shared && isKept(head)) head++;
  while (head + tail < shared && isKept(-1 - tail)) tail++;
  const changed = lines.slice(head, lines.length - tail).map((line) => line.replace(/\n$/, lineEnd));
  return [
    original.slice(0, bomLength(original)),
    ...old.slice(0, head),
    ...changed,
    ...old.slice(old.length - tail),
  ].join("");
}

import { z } from "zod";
import { pageOf, pageQuery } from "./paging";
import { type DiffLine, parseDiff } from "./parse-diff";
import type { Part, ToolPart } from "./transcript";

const lineSchema = z.object({
  kind: z.enum(["file", "hunk", "added", "removed", "same"]),
  text: z.string(),
  number: z.number().optional(),
  oldNumber: z.number().optional(),
});

const editSchema = z.object({
  messageId: z.string(),
  partId: z.string(),
  isWhole: z.boolean().describe("The file was written whole, and what it held before is not known"),
  isHidden: z.boolean().describe("Whoever shared it has left it out"),
  lines: z.array(lineSchema),
  clipped: z.boolean(),
});
export type FileEdit = z.infer<typeof editSchema>;

const changedFileSchema = z.object({
  path: z.string(),
  added: z.number(),
  removed: z.number(),
  edits: z.array(editSchema).describe("One for each tool call, in order"),
});
export type ChangedFile = z.infer<typeof changedFileSchema>;

export const changesQuerySchema = pageQuery(20);
export const changesSchema = pageOf(changedFileSchema).extend({ total: z.number() });
export type Changes = z.infer<typeof changesSchema>;

const maxLines = 3000;
const maxLineLength = 2000;

export const editsFile = (call: ToolPart) =>
  Boolean(call.diff) || /^(write|(multi)?edit|(apply_)?patch)$/.test(call.name);

/** A call's diff, or else all that it wrote. */
export function changeOf({ diff, name, input: { content } }: ToolPart): string | undefined {
  return diff || (name === "write" && typeof content === "string" ? content : undefined);
}

export const changesFiles = (part: Part): part is ToolPart =>
  part.type === "tool" &&
  part.status === "completed" &&
  (part.hidden ? editsFile(part) : changeOf(part) !== undefined);

/** A path outside the directory stays as it is. */
export const relativeTo = (directory: string, path: string) =>
  path.replaceAll("\\", "/").startsWith(`${directory.replaceAll("\\", "/")}/`)
    ? path.slice(directory.length + 1)
    : path.replace(/^\.\//, "");

/** One call can change several files. */
export function splitByFile(call: ToolPart, directory: string): { path: string; lines: DiffLine[] }[] {
  const relative = (path: string) => relativeTo(directory, path);
  const given = call.input.filePath ?? call.input.path;
  const named = typeof given === "string" ? relative(given) : "a file";
  if (call.hidden) return [{ path: named, lines: [] }];
  if (!call.diff) {
    const written = String(call.input.content)
      .replace(/\r?\n$/, "")
      .split("\n");
    return [
      {
        path: named,
        lines: written.map((text, index) => ({ kind: "added", text: `+${text}`, number: index + 1 })),
      },
    ];
  }
  const files: { path: string; lines: DiffLine[] }[] = [];
  for (const line of parseDiff(call.diff)) {
    if (line.kind === "file" || files.length === 0)
      files.push({ path: line.kind === "file" ? relative(line.text) : named, lines: [] });
    if (line.kind !== "file") files.at(-1)?.lines.push(line);
  }
  // The call's own spelling, so that edits and writes of one file come together.
  return files.length === 1 && given ? [{ path: named, lines: files[0]?.lines ?? [] }] : files;
}

/** What the tool calls of these messages did to each file. Changes made through a shell are not among them. */
export function collectChanges(messages: { id: string; parts: Part[] }[], directory: string): ChangedFile[] {
  const files = new Map<string, ChangedFile>();
  for (const { id: messageId, parts } of messages)
    for (const call of parts.filter(changesFiles))
      for (const { path, lines } of splitByFile(call, directory)) {
        const file = files.get(path) ?? { path, added: 0, removed: 0, edits: [] };
        files.set(path, file);
        for (const { kind } of lines) if (kind === "added" || kind === "removed") file[kind]++;
        const shown = lines
          .slice(0, maxLines)
          .map((line) => ({ ...line, text: line.text.slice(0, maxLineLength) }));
        const clipped = lines.length > maxLines || lines.some(({ text }) => text.length > maxLineLength);
        file.edits.push({
          messageId,
          partId: call.id,
          isWhole: !call.diff && !call.hidden,
          isHidden: !!call.hidden,
          lines: shown,
          clipped,
        });
      }
  return [...files.values()].sort((a, b) => a.path.localeCompare(b.path));
}

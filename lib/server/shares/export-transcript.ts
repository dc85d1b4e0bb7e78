import type { Nodes } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { formatCost } from "@/lib/contracts/format";
import { isTooHardToRender } from "@/lib/contracts/markdown-limits";
import type { ExportFormat, Part } from "@/lib/contracts/transcript";
import { isPrompt } from "../archive/marks";
import { downloadResponse } from "../http/download-response";
import { writeExportFile } from "../opencode/export-file";
import { type CopiedMessage, outputOf, type TranscriptCopy } from "../opencode/transcript-copy";
import type { Context } from "../runtime";
import { requireSession } from "../sessions/read-sessions";
import { copySession, copyShare } from "./copy-transcript";
import { requireShare } from "./share-access";

/** With a fence longer than any in the text, so that nothing in it becomes markup. */
function fenced(text: string, language = ""): string {
  const longest = (text.match(/`{3,}/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}${language}\n${text.replace(/\n$/, "")}\n${fence}`;
}

const plain = (text: string) => text.replace(/\s+/g, " ").replace(/[\\`*_[\]<>#&|!]/g, "\\$&");

/** A model's markdown stays markdown, but like on a page its HTML is text and its images are not loaded. */
function asProse(markdown: string): string {
  const cuts: number[] = [];
  const pending: Nodes[] = /<|!\[/.test(markdown) ? [fromMarkdown(markdown)] : [];
  for (const node of pending) {
    const [start = 0, end = 0] = [node.position?.start.offset, node.position?.end.offset];
    if (node.type === "image" || node.type === "imageReference") cuts.push(start);
    if (node.type === "html")
      for (const { index } of markdown.slice(start, end).matchAll(/<|!\[/g)) cuts.push(start + index);
    if ("children" in node) pending.push(...node.children);
  }
  const pieces = [0, ...cuts.sort((a, b) => a - b)].map((from, index, all) =>
    markdown.slice(from, all[index + 1]),
  );
  // As a quotation, so that a fence left open ends with it.
  return pieces.join("\\").replace(/^/gm, "> ");
}

function writePart(part: Part, role: CopiedMessage["role"]): string[] {
  if (part.type === "file") return [`Attachment: ${plain(part.name)}`];
  if (part.type === "note") return [`_${plain(part.title)}_`, part.text && fenced(part.text)];
  if (part.type !== "tool") {
    if (!part.text) return [];
    return [
      part.type === "reasoning" ? "_Reasoning_" : "",
      role === "user" || isTooHardToRender(part.text) ? fenced(part.text) : asProse(part.text),
    ];
  }
  const { command } = part.input;
  const input =
    part.name === "bash" && typeof command === "string"
      ? fenced(command, "sh")
      : fenced(JSON.stringify(part.input, null, 2), "json");
  const result = part.diff ? fenced(part.diff, "diff") : outputOf(part) && fenced(outputOf(part));
  return [
    `**${plain(part.name)}**${part.status === "error" ? " (failed)" : ""}`,
    input,
    result,
    part.error ? fenced(part.error) : "",
  ];
}

function* writeMarkdown({ root, subagents }: TranscriptCopy): Generator<string> {
  for (const session of [root, ...subagents]) {
    const cost = session.messages.reduce((sum, message) => sum + (message.cost ?? 0), 0);
    yield `# ${session === root ? "" : "Subagent: "}${plain(session.title)}\n\nCost: ${formatCost(cost)}\n\n`;
    let turn = 0;
    for (const message of session.messages) {
      const heading = isPrompt(message) ? `## Turn ${++turn}` : "";
      const blocks = [
        heading,
        ...message.parts.flatMap((part) => writePart(part, message.role)),
        message.error ? `Error: ${plain(message.error)}` : "",
      ];
      for (const block of blocks) if (block) yield `${block}\n\n`;
    }
  }
}

function download(name: string, copy: TranscriptCopy, format: ExportFormat): Response {
  return format === "json"
    ? downloadResponse(name, "json", [JSON.stringify(writeExportFile(copy), null, 2)])
    : downloadResponse(name, "md", writeMarkdown(copy));
}

export async function exportSession(context: Context, id: string, format: ExportFormat): Promise<Response> {
  const { session } = await requireSession(context, id);
  return download(`session-${id}`, await copySession(context, session), format);
}

export async function exportShare(context: Context, id: string, format: ExportFormat): Promise<Response> {
  return download(`share-${id}`, await copyShare(context.db, await requireShare(context, id)), format);
}

import { isUtf8 } from "node:buffer";
import { isInlineImage } from "@/lib/contracts/attachments";
import { withoutTerminalCodes } from "@/lib/contracts/format";
import { placeholder } from "@/lib/contracts/mask";
import type { Edits } from "@/lib/contracts/shares";
import { replaceSpans } from "../masking/spans";
import type { CopiedMessage, CopiedSession, TranscriptCopy } from "../opencode/transcript-copy";
import { leaveOut, type Omissions } from "./leave-out";

export interface Redactions extends Omissions, Pick<Edits, "title" | "masks"> {
  /** In a preview made from a share itself: what was applied to that, and cannot be taken back there. */
  earlier?: Redactions;
}

export function withEarlier({ earlier, ...own }: Redactions): Redactions {
  if (!earlier) return own;
  return {
    title: own.title ?? earlier.title,
    fromAt: own.fromAt ?? earlier.fromAt,
    toAt: own.toAt ?? earlier.toAt,
    masks: [...new Set([...earlier.masks, ...own.masks])],
    hidden: [...earlier.hidden, ...own.hidden],
    dropped: [...earlier.dropped, ...own.dropped],
  };
}

const user = String.raw`[^\s\\/:*?"'<>|;,()[\]\x60]+`;
// Not within an address or a relative path. A name on Windows may hold spaces.
const homeDirectory = new RegExp(
  String.raw`(?:(?<![\w.@~})\]])|(?<=\\[nrt]|\s-[A-Za-z]))(?<!:/)(?:(?:/var|/usr|/[a-z](?=/Users)|/mnt/[a-z])?/(?:home|Users)/${user}|/root(?![\w.-]))|\b[A-Za-z]:[\\/]+Users[\\/]+(?:${user}(?: ${user}){1,2}(?=[\\/])|${user})`,
  "g",
);

/** A text also turns up inside JSON and in addresses, and a diff puts a sign before each of its lines. */
const spellingsOf = (mask: string) =>
  mask
    .split("\n")
    .map((line) => withoutTerminalCodes(line).trim().toWellFormed())
    .filter((line) => line.length > 1)
    .flatMap((line) => [
      line,
      line.normalize(),
      line.normalize("NFD"),
      JSON.stringify(line).slice(1, -1),
      encodeURIComponent(line),
    ]);

/** Masks the sharer's texts, and counts how often each applies. */
export function createTextMask(masks: string[]) {
  const counts = masks.map(() => 0);
  const patterns = masks.map((mask) => {
    const spellings = [...new Set(spellingsOf(mask))].sort((a, b) => b.length - a.length);
    return new RegExp(spellings.map(RegExp.escape).join("|") || "(?!)", "giu");
  });
  const any = new RegExp(patterns.map(({ source }) => source).join("|") || "(?!)", "iu");

  /** Each mask is sought apart, so that of two which overlap neither leaves a piece of the other. */
  function maskPiece(text: string): string {
    const spans = patterns.flatMap((pattern, index) => {
      const found = [...text.matchAll(pattern)].map(
        (match) => [match.index, match.index + match[0].length] as const,
      );
      counts[index] = (counts[index] ?? 0) + found.length;
      return found;
    });
    return replaceSpans(text, spans);
  }
  return {
    counts,
    apply: (text: string) =>
      any.test(text) ? text.split(placeholder).map(maskPiece).join(placeholder) : text,
  };
}

/** Our own words and ids, which a mask must not rewrite. */
const ownKeys = new Set(["id", "type", "role", "status", "kind", "cutShort", "subagent"]);

/** The numbers in these give a diff's lines their places. */
const hunkHeader = /^(@@ -\d+(?:,\d+)? \+\d+(?:,\d+)? @@)/m;

const mapDiff = (diff: string, change: (text: string) => string) =>
  diff
    .split(hunkHeader)
    .map((piece, index) => (index % 2 ? piece : change(piece)))
    .join("");

function mapText<Value>(value: Value, change: (text: string) => string, isFreeForm = false): Value {
  if (typeof value === "string") return change(value) as Value;
  // An account number is as good a secret in a tool's arguments as in prose.
  if (typeof value === "number" && isFreeForm)
    return (change(`${value}`) === `${value}` ? value : placeholder) as Value;
  if (Array.isArray(value)) return value.map((each) => mapText(each, change, isFreeForm)) as Value;
  if (typeof value !== "object" || value === null) return value;
  const entries = Object.entries(value).map(([key, each]) => {
    if (isFreeForm) return [change(key), mapText(each, change, true)];
    if (key === "diff" && typeof each === "string") return [key, mapDiff(each, change)];
    return [
      key,
      ownKeys.has(key) ? each : mapText(each, change, key === "input" && typeof each === "object"),
    ];
  });
  return Object.fromEntries(entries);
}

function maskMessage({ files, ...message }: CopiedMessage, change: (text: string) => string): CopiedMessage {
  const masked = files.map(([id, base64]): [string, string] => {
    const part = message.parts.find((each) => each.id === id);
    const bytes = Buffer.from(base64, "base64");
    const isText = !(part?.type === "file" && isInlineImage(part.mime)) && isUtf8(bytes);
    return [id, isText ? Buffer.from(change(bytes.toString())).toString("base64") : base64];
  });
  return { ...mapText(message, change), files: masked };
}

/** Exactly what readers get. */
export function redact(source: TranscriptCopy, redactions: Redactions) {
  const mask = createTextMask(redactions.masks);
  // Twice, since a mask may name a path in full or as the preview shortens it.
  function change(text: string): string {
    // A colour code in the middle of a text would hide it from a mask, and not from a reader.
    const masked = mask.apply(withoutTerminalCodes(text));
    const short = masked.replace(homeDirectory, "~");
    return short === masked ? masked : mask.apply(short);
  }
  const titled = { ...source, root: { ...source.root, title: redactions.title ?? source.root.title } };
  const sessions = leaveOut(titled, redactions).map(({ id, title, messages }) => ({
    id,
    title: change(title),
    messages: messages.map((message) => maskMessage(message, change)),
  }));
  const [root, ...subagents] = sessions as [CopiedSession, ...CopiedSession[]];
  const copy: TranscriptCopy = {
    dialect: source.dialect,
    directory: change(source.directory),
    root,
    subagents,
  };
  return { copy, change, maskCounts: mask.counts };
}

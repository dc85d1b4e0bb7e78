import { isUtf8 } from "node:buffer";
import { isInlineImage } from "@/lib/contracts/attachments";
import { escapeRegExp } from "@/lib/contracts/format";
import { placeholder } from "@/lib/contracts/mask";
import type { Edits } from "@/lib/contracts/shares";
import type { Part } from "@/lib/contracts/transcript";
import { replaceSpans } from "../masking/spans";
import type { CopiedMessage, CopiedSession, TranscriptCopy } from "../opencode/transcript-copy";

/** The sharer's edits. Turns are held by their times, which stay true when earlier ones are undone. */
export interface Redactions extends Omit<Edits, "turns"> {
  fromAt?: number;
  toAt?: number;
}

const user = String.raw`[^\s\\/:*?"'<>|;,()[\]\x60]+`;
// Not within an address or a relative path. A name on Windows may hold spaces.
const homeDirectory = new RegExp(
  String.raw`(?<![\w.@~})\]])(?<!:/)(?:(?:/var|/usr|/mnt/[a-z])?/(?:home|Users)/${user}|/root(?![\w.-]))|\b[A-Za-z]:[\\/]+Users[\\/]+(?:${user}(?: ${user}){1,2}(?=[\\/])|${user})`,
  "g",
);

/** A text also turns up inside JSON and in addresses, and a diff puts a sign before each of its lines. */
const spellingsOf = (mask: string) =>
  mask
    .split("\n")
    .map((line) => line.trim().toWellFormed())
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
    return new RegExp(spellings.map(escapeRegExp).join("|") || "(?!)", "giu");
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

export const isPrompt = ({ role, parts }: Pick<CopiedMessage, "role" | "parts">) =>
  role === "user" && parts.some(({ type }) => type !== "note");

function withinTurns(
  messages: CopiedMessage[],
  { fromAt = -Infinity, toAt = Infinity }: Redactions,
): CopiedMessage[] {
  // What precedes the first prompt belongs to its turn.
  let turnAt = (messages.find(isPrompt) ?? messages[0])?.createdAt ?? 0;
  return messages.filter((message) => {
    if (isPrompt(message)) turnAt = message.createdAt;
    return turnAt >= fromAt && turnAt <= toAt;
  });
}

function withoutHidden(message: CopiedMessage, hidden: Set<string>): CopiedMessage {
  // What a tool attached follows its call.
  let followsHidden = false;
  const parts = message.parts.flatMap((part): Part[] => {
    const isHidden = hidden.has(`${message.id} ${part.id}`);
    if (part.type === "file") return isHidden || followsHidden ? [] : [part];
    followsHidden = isHidden;
    if (!isHidden || part.type !== "tool") return [part];
    return [{ ...part, hidden: true, output: "", error: undefined, diff: undefined, subagent: undefined }];
  });
  return { ...message, parts, files: message.files.filter(([id]) => parts.some((part) => part.id === id)) };
}

/** Our own words and ids, which a mask must not rewrite. */
const ownKeys = new Set(["id", "type", "role", "status", "kind", "cutShort", "subagent"]);

function mapText<Value>(value: Value, change: (text: string) => string, isFreeForm = false): Value {
  if (typeof value === "string") return change(value) as Value;
  // An account number is as good a secret in a tool's arguments as in prose.
  if (typeof value === "number" && isFreeForm)
    return (change(`${value}`) === `${value}` ? value : placeholder) as Value;
  if (Array.isArray(value)) return value.map((each) => mapText(each, change, isFreeForm)) as Value;
  if (typeof value !== "object" || value === null) return value;
  const entries = Object.entries(value).map(([key, each]) => {
    if (isFreeForm) return [change(key), mapText(each, change, true)];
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

/** Exactly what readers get. A subagent is there only if the call that started it shows. */
export function redact(source: TranscriptCopy, redactions: Redactions) {
  const mask = createTextMask(redactions.masks);
  // Twice, since a mask may name a path in full or as the preview shortens it.
  function change(text: string): string {
    const masked = mask.apply(text);
    const short = masked.replace(homeDirectory, "~");
    return short === masked ? masked : mask.apply(short);
  }
  const hidden = new Set(redactions.hidden.map(({ messageId, partId }) => `${messageId} ${partId}`));
  const dropped = new Set(redactions.dropped);

  const redactSession = ({ id, title, messages }: CopiedSession): CopiedSession => ({
    id,
    title: change(title),
    messages: messages
      .filter((message) => !dropped.has(message.id))
      .map((message) => maskMessage(withoutHidden(message, hidden), change)),
  });
  const sessions = [
    redactSession({
      ...source.root,
      title: redactions.title ?? source.root.title,
      messages: withinTurns(source.root.messages, redactions),
    }),
  ];
  const unreached = new Map(source.subagents.map((session) => [session.id, session]));
  for (const { messages } of sessions)
    for (const part of messages.flatMap(({ parts }) => parts)) {
      const subagent = part.type === "tool" ? unreached.get(part.subagent ?? "") : undefined;
      if (subagent && unreached.delete(subagent.id)) sessions.push(redactSession(subagent));
    }

  const [root, ...subagents] = sessions as [CopiedSession, ...CopiedSession[]];
  const copy: TranscriptCopy = {
    dialect: source.dialect,
    directory: change(source.directory),
    root,
    subagents,
  };
  return { copy, change, maskCounts: mask.counts };
}

import { sql } from "kysely";
import { changesFiles } from "@/lib/contracts/file-changes";
import { shortened } from "@/lib/contracts/format";
import type { MessageContent, Part } from "@/lib/contracts/transcript";

/** What a transcript can be narrowed to without reading its messages. */
const marks = { prompt: 1, error: 2, change: 4, todos: 8 };

export type Mark = keyof typeof marks;

export const hasMark = (mark: Mark) => sql<boolean>`(marks & ${sql.lit(marks[mark])}) != 0`;

export const isPrompt = ({ role, parts }: Pick<MessageContent, "role" | "parts">) =>
  role === "user" && parts.some(({ type }) => type !== "note");

const hasFailed = (part: Part) => part.type === "tool" && (part.status === "error" || Boolean(part.exitCode));
export const listsTodos = (part: Part) =>
  part.type === "tool" && part.name === "todowrite" && part.status === "completed";

export const marksOf = (content: MessageContent) =>
  (isPrompt(content) ? marks.prompt : 0) +
  (content.error !== undefined || content.parts.some(hasFailed) ? marks.error : 0) +
  (content.parts.some(changesFiles) ? marks.change : 0) +
  (content.parts.some(listsTodos) ? marks.todos : 0);

export const typedTextOf = ({ parts }: Pick<MessageContent, "parts">) =>
  parts
    .map((part) => (part.type === "text" ? part.text : ""))
    .join(" ")
    .trim();

export const promptTextOf = (content: Pick<MessageContent, "parts">) =>
  shortened(typedTextOf(content).slice(0, 1000).replace(/\s+/g, " "), 140) || "An attachment";

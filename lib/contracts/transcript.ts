import { z } from "zod";
import { pageOf, pageQuery } from "./paging";
import { tokensSchema } from "./usage";

const partBase = z.object({
  id: z.string(),
  clipped: z.boolean().optional().describe("Cut short; the message's own route has all of it"),
});

const prosePart = partBase.extend({
  type: z.enum(["text", "reasoning"]),
  text: z.string(),
  streaming: z.boolean(),
});

const toolPart = partBase.extend({
  type: z.literal("tool"),
  name: z.string(),
  status: z.enum(["preparing", "running", "completed", "error"]),
  input: z.record(z.string(), z.unknown()),
  output: z.string(),
  error: z.string().optional(),
  diff: z.string().optional(),
  exitCode: z.number().optional(),
  startedAt: z.number().optional(),
  durationMs: z.number().optional(),
  cutShort: z.enum(["rejected", "aborted", "restarted"]).optional().describe("Why it did not get to its end"),
  hidden: z.boolean().optional().describe("Whoever shared it has left its output out"),
  inner: z
    .array(z.object({ name: z.string(), failed: z.boolean() }))
    .optional()
    .describe("The tools that its script called"),
  subagent: z.string().optional().describe("The session that this call started"),
});

const filePart = partBase.extend({
  type: z.literal("file"),
  name: z.string(),
  mime: z.string(),
  stored: z.boolean().describe("The bytes are in the archive"),
});

const notePart = partBase.extend({
  type: z.literal("note"),
  kind: z.enum(["compaction", "retry", "context", "result", "unknown"]),
  title: z.string(),
  text: z.string(),
});

const partSchema = z.discriminatedUnion("type", [prosePart, toolPart, filePart, notePart]);
export type Part = z.infer<typeof partSchema>;
export type ProsePart = z.infer<typeof prosePart>;
export type ToolPart = z.infer<typeof toolPart>;
export type FilePart = z.infer<typeof filePart>;
export type NotePart = z.infer<typeof notePart>;

/** What a message says, the same for every opencode version. */
export const messageContentSchema = z.object({
  role: z.enum(["user", "assistant", "system"]),
  parts: z.array(partSchema),
  finished: z.boolean(),
  agent: z.string().optional(),
  model: z.string().optional(),
  variant: z.string().optional(),
  cost: z.number().optional(),
  tokens: tokensSchema.optional(),
  error: z.string().optional(),
  stopped: z.boolean().optional(),
});
export type MessageContent = z.infer<typeof messageContentSchema>;

export const messageSchema = messageContentSchema.extend({
  id: z.string(),
  opencodeId: z.string(),
  position: z.number(),
  createdAt: z.number(),
  reverted: z.boolean(),
  author: z.string().optional().describe("Of a prompt that was sent through Wheelhouse"),
});
export type Message = z.infer<typeof messageSchema>;

export const windowQuerySchema = pageQuery(40).extend({
  from: z.string().max(100).optional().describe("Begin at this message, or at `start`, and not at the end"),
  after: z.string().max(100).optional().describe("A `laterCursor`"),
});
export type WindowQuery = z.output<typeof windowQuerySchema>;

export const messagesQuerySchema = windowQuerySchema.extend({
  since: z.coerce.number().int().min(0).optional().describe("Only messages changed after this revision"),
  only: z.enum(["errors"]).optional().describe("Only messages with an error or a failed tool call"),
});
export type MessagesQuery = z.output<typeof messagesQuerySchema>;

export const messagePageSchema = pageOf(messageSchema).extend({
  laterCursor: z
    .string()
    .nullable()
    .describe("Set if newer messages follow; `nextCursor` leads to older ones"),
  revision: z.number(),
  revertedFrom: z
    .string()
    .nullable()
    .describe("Marks an undo that can still be redone; when it changes, so does `reverted`"),
});
export type MessagePage = z.infer<typeof messagePageSchema>;

export const exportQuerySchema = z.object({
  format: z.enum(["markdown", "json"]).default("markdown").describe("JSON is for `opencode import`"),
});
export type ExportFormat = z.output<typeof exportQuerySchema>["format"];

import { z } from "zod";
import { acceptLevels } from "./machine-terms";
import { pageQuery } from "./paging";
import { sessionSorts, sessionStates } from "./session-states";

export const sessionSchema = z.object({
  id: z.string(),
  opencodeId: z.string(),
  title: z.string(),
  state: z.enum(sessionStates).describe("Of the session and its subagents together"),
  stale: z.boolean().describe("The server is out of reach, so this is the last known state"),
  serverId: z.string(),
  serverName: z.string(),
  projectId: z.string(),
  projectName: z.string(),
  directory: z.string(),
  parentId: z.string().nullable(),
  rootId: z.string(),
  agent: z.string().nullable(),
  model: z.string().nullable(),
  cost: z.number(),
  costWithSubagents: z.number(),
  archived: z.boolean(),
  createdAt: z.number(),
  updatedAt: z.number(),
});
export type Session = z.infer<typeof sessionSchema>;

export const sessionLinkSchema = z.object({ id: z.string(), title: z.string() });
export type SessionLink = z.infer<typeof sessionLinkSchema>;

export const sessionDetailSchema = sessionSchema.extend({
  canAct: z.boolean(),
  accepts: z
    .enum(acceptLevels)
    .nullable()
    .describe("What its machine lets Wheelhouse do, if it is a connected one"),
  synced: z.boolean(),
  purged: z.boolean().describe("Its text was erased from the archive"),
  queuedBy: z
    .array(z.string())
    .describe("The senders of prompts that opencode 2 holds back until its next step"),
  undone: z.boolean().describe("An undo can still be redone"),
  failure: z.string().nullable().describe("Why the latest prompt came to nothing, where no message says so"),
  problem: z.string().nullable().describe("Why the transcript cannot be read"),
  retry: z.string().nullable().describe("The provider error that the agent is retrying after"),
  ancestors: z.array(sessionLinkSchema).describe("Root first"),
  subagents: z.array(sessionLinkSchema),
});
export type SessionDetail = z.infer<typeof sessionDetailSchema>;

const filter = z.string().max(300).optional();

export const sessionsQuerySchema = pageQuery(50).extend({
  title: filter,
  project: filter,
  server: filter,
  model: filter,
  opencodeId: filter,
  directory: z.string().max(4000).optional(),
  state: z.enum(sessionStates).optional(),
  archived: z.stringbool().optional().describe("Both kinds unless given"),
  sort: z.enum(sessionSorts).default("updated"),
});
export type SessionsQuery = z.output<typeof sessionsQuerySchema>;

export const turnSchema = z.object({ messageId: z.string(), text: z.string() });
export type Turn = z.infer<typeof turnSchema>;

export const progressSchema = z.object({
  turns: z.number(),
  errors: z.number().describe("Messages with an error or a failed tool call"),
  todos: z.array(z.object({ content: z.string(), status: z.string() })),
  latest: z
    .object({ agent: z.string().optional(), model: z.string().optional(), variant: z.string().optional() })
    .describe("Of the latest answer"),
  context: z.number().nullable().describe("Tokens in use; null until the next answer after a compaction"),
});
export type Progress = z.infer<typeof progressSchema>;

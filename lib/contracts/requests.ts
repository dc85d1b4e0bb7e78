import { z } from "zod";
import type { GrantTerms } from "./grants";
import { grantTermsSchema } from "./grants";
import { pageQuery } from "./paging";
import { endCauses, requestStatuses } from "./request-endings";
import { riskNames } from "./risks";
import { sessionLinkSchema } from "./sessions";

const questionSchema = z.object({
  key: z.string(),
  text: z.string(),
  options: z.array(z.object({ value: z.string(), label: z.string(), description: z.string() })),
  multiple: z.boolean(),
  freeText: z.boolean(),
});
export type Question = z.infer<typeof questionSchema>;

/** What an agent asks for, the same for every opencode version. */
export const requestContentSchema = z.object({
  kind: z.enum(["permission", "question", "unreadable"]),
  action: z.string().describe("bash, edit, webfetch and so on"),
  summary: z.string().describe("The whole command, or the paths, address or question"),
  diff: z.string().optional(),
  input: z.record(z.string(), z.unknown()).optional().describe("The arguments of the waiting tool call"),
  questions: z.array(questionSchema).optional(),
  said: z.string().optional().describe("The end of what the agent last said before it asked"),
  rules: z
    .array(z.object({ action: z.string(), pattern: z.string(), source: z.enum(["agent", "session"]) }))
    .optional()
    .describe("The rules that made opencode ask"),
  risks: z.array(z.enum(riskNames)).optional(),
});
export type RequestContent = z.infer<typeof requestContentSchema>;

export const requestSchema = requestContentSchema.extend({
  id: z.string(),
  opencodeId: z.string(),
  status: z.enum(requestStatuses),
  askedAt: z.number(),
  sessionId: z.string(),
  sessionPath: z.array(sessionLinkSchema).describe("From the root session down to the one that asks"),
  agent: z.string().nullable(),
  projectName: z.string(),
  directory: z.string(),
  serverName: z.string(),
  stale: z.boolean(),
  canAct: z.boolean(),
  owner: z.string().nullable().describe("Whose machine it is, for a personal server"),
  canGrant: z.boolean().describe("Whether “always” is possible"),
  siblings: z.number().describe("How many other requests opencode rejects along with this one"),
  decision: z.enum(["once", "always", "reject", "answer"]).nullable(),
  reason: z.string().nullable().describe("The reason for a rejection, or the answers to a question"),
  decidedBy: z.string().nullable(),
  byGrant: z.boolean().describe("A grant answered it, in the name of `decidedBy`"),
  cause: z.enum(endCauses).nullable().describe("Why it is no longer pending, where that is known"),
  endedAt: z.number().nullable(),
  waitedMs: z.number().nullable(),
  final: z.boolean().describe("Until then, opencode may still show more of how it ended"),
});
export type InboxRequest = z.infer<typeof requestSchema>;

export const requestFilterSchema = z.object({
  server: z.string().max(100).optional(),
  project: z.string().max(100).optional(),
  action: z.string().max(200).optional().describe("bash, edit, question and so on"),
  session: z.string().max(100).optional().describe("A root session"),
});
export type RequestFilter = z.output<typeof requestFilterSchema>;

export const inboxQuerySchema = requestFilterSchema.extend({
  ...pageQuery(200).shape,
  only: z.enum(["mine", "flagged"]).optional().describe("Those that you may answer, or those with a risk"),
});
export type InboxQuery = z.output<typeof inboxQuerySchema>;

export const decisionSchema = z.object({
  decision: z.enum(["once", "always", "reject"]),
  message: z.string().trim().max(10_000).optional().describe("Tells the agent why it was rejected"),
  ...grantTermsSchema.shape,
});

export const answersSchema = z.object({
  answers: z.array(z.array(z.string().min(1).max(10_000)).min(1).max(100)).max(100),
});

/** What opencode is told. Its own "always" is never used: on 1.x that overrides deny rules. */
export type Reply =
  | { decision: "once" | "reject"; message?: string }
  | ({ decision: "answer" } & z.output<typeof answersSchema>);

export type Decision = Reply | ({ decision: "always" } & Partial<GrantTerms>);

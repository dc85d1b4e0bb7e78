import { z } from "zod";
import { sessionLinkSchema } from "./sessions";

export const questionSchema = z.object({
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
});
export type RequestContent = z.infer<typeof requestContentSchema>;

export const requestStatuses = [
  "pending",
  "sending",
  "allowed",
  "rejected",
  "answered",
  "answered-elsewhere",
  "rejected-with-another",
  "no-longer-pending",
  "outcome-unknown",
] as const;
export type RequestStatus = (typeof requestStatuses)[number];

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
  decidedBy: z.string().nullable(),
});
export type InboxRequest = z.infer<typeof requestSchema>;

export const decisionSchema = z.object({
  decision: z.enum(["once", "reject"]),
  message: z.string().trim().max(10_000).optional(),
});

export const answersSchema = z.object({
  answers: z.array(z.array(z.string().min(1).max(10_000)).min(1).max(100)).max(100),
});

export type Decision =
  z.output<typeof decisionSchema> | ({ decision: "answer" } & z.output<typeof answersSchema>);

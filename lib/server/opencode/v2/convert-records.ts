import { z } from "zod";
import type { RawRequest, RemoteMessage, RemoteSession } from "../adapter";
import { checkoutOf, joinPatches, readTokens, toolName, wireTokensSchema } from "../shared-shapes";
import { parseAnswer } from "../transport";
import type { V2Form, V2Permission } from "./shapes";

export const sessionSchema = z.object({
  id: z.string(),
  parentID: z.string().optional(),
  projectID: z.string(),
  location: z.object({ directory: z.string() }),
  subpath: z.string().optional(),
  title: z.string().optional(),
  agent: z.string().optional(),
  fork: z.object({ sessionID: z.string() }).optional(),
  cost: z.number(),
  tokens: wireTokensSchema,
  time: z.object({
    created: z.number(),
    updated: z.number(),
    idle: z.number().optional(),
    archived: z.number().optional(),
  }),
  revert: z.object({ messageID: z.string() }).optional(),
});
export type V2Session = z.infer<typeof sessionSchema>;

export const projectSchema = z.object({ id: z.string(), canonical: z.string(), vcs: z.string().optional() });
export type V2Project = z.infer<typeof projectSchema>;

export function convertSession(session: V2Session, project: V2Project | undefined): RemoteSession {
  const { time, location, projectID } = session;
  const repository =
    project?.vcs && projectID !== "global" ? { id: projectID, path: project.canonical } : null;
  return {
    id: session.id,
    parentId: session.parentID ?? null,
    forkOf: session.fork?.sessionID,
    title: session.title ?? "New session",
    directory: location.directory,
    checkout: repository ? checkoutOf(location.directory, session.subpath) : location.directory,
    repository,
    agent: session.agent ?? null,
    createdAt: time.created,
    updatedAt: time.updated,
    archived: Boolean(time.archived),
    revertedFrom: session.revert?.messageID ?? null,
    // A fork made by 2.x starts at zero. One made by 1.x and then migrated has no `fork` and keeps the copies' cost.
    total: { cost: session.cost, tokens: readTokens(session.tokens), countsCopies: !session.fork },
    // The end of a compaction moves only the idle time.
    fingerprint: [2, time.updated, time.idle, session.cost, projectID].join(),
  };
}

const messageSchema = z.object({ id: z.string(), time: z.object({ created: z.number() }) });

export function wrapMessage(body: unknown): RemoteMessage {
  const { id, time } = parseAnswer(messageSchema, body, "a message");
  return { id, createdAt: time.created, body };
}

const callOf = (source: V2Permission["source"]) =>
  source ? { messageId: source.messageID, callId: source.id } : null;

export function convertPermission(request: V2Permission, directory: string): RawRequest {
  return {
    id: request.id,
    session: { id: request.sessionID, directory },
    call: callOf(request.source),
    resources: request.resources,
    content: {
      kind: "permission",
      action: toolName(request.action),
      summary: request.resources.join("\n"),
      diff: joinPatches(request.metadata?.files),
    },
  };
}

export function convertForm(form: V2Form, directory: string): RawRequest {
  const questions = form.fields.map(({ key, type, title, description, options = [], custom }) => ({
    key,
    text: description ?? title ?? form.title,
    options: options.map(({ value, label, description = "" }) => ({ value, label, description })),
    multiple: type === "multiselect",
    freeText: custom ?? options.length === 0,
  }));
  const summary = questions.map(({ text }) => text).join("\n");
  return {
    id: form.id,
    session: { id: form.sessionID, directory },
    call: callOf(form.metadata?.tool),
    resources: [],
    content: { kind: "question", action: "question", summary, questions },
  };
}

const permitted = z.object({ action: z.string().transform(toolName), resource: z.string() });

export const rulesSchema = z
  .array(
    permitted
      .extend({ effect: z.enum(["allow", "ask", "deny"]) })
      .transform(({ resource, ...rule }) => ({ ...rule, pattern: resource })),
  )
  .default([]);

export const savedApprovalSchema = permitted
  .extend({ id: z.string(), time: z.object({ created: z.number() }) })
  .transform(({ resource, time, ...saved }) => ({ ...saved, pattern: resource, createdAt: time.created }));

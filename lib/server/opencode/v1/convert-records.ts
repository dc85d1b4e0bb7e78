import type * as V1 from "@opencode-ai/sdk/v2/types";
import { z } from "zod";
import type { Rule } from "@/lib/contracts/rules";
import type { Activity, RawRequest, RemoteMessage, RemoteSession } from "../adapter";
import { checkoutOf, optionalText } from "../shared-shapes";
import { parseAnswer } from "../transport";

const sessionSchema = z.object({
  id: z.string(),
  parentID: z.string().optional(),
  projectID: z.string(),
  project: z.object({ worktree: z.string() }).nullish(),
  directory: z.string(),
  path: z.string().optional(),
  title: z.string(),
  agent: z.string().optional(),
  cost: z.number().optional(),
  tokens: z.object({ output: z.number() }).optional(),
  time: z.object({ created: z.number(), updated: z.number(), archived: z.number().optional() }),
  revert: z.object({ messageID: z.string() }).optional(),
});

export function convertSession(value: unknown): RemoteSession {
  const session = parseAnswer(sessionSchema, value, "a session");
  const inGit = session.projectID !== "global";
  const checkout = inGit ? checkoutOf(session.directory, session.path) : session.directory;
  return {
    id: session.id,
    parentId: session.parentID ?? null,
    title: session.title,
    directory: session.directory,
    checkout,
    repository: inGit ? { id: session.projectID, path: session.project?.worktree ?? checkout } : null,
    agent: session.agent ?? null,
    createdAt: session.time.created,
    updatedAt: session.time.updated,
    archived: Boolean(session.time.archived),
    revertedFrom: session.revert?.messageID ?? null,
    total: null,
    // Deleting a message moves the totals but not the time.
    fingerprint: [1, session.time.updated, session.cost, session.tokens?.output, session.projectID].join(),
  };
}

const messageSchema = z.object({
  info: z.object({ id: z.string(), time: z.object({ created: z.number() }) }),
});

export function wrapMessage(body: unknown): RemoteMessage {
  const { info } = parseAnswer(messageSchema, body, "a message");
  return { id: info.id, createdAt: info.time.created, body };
}

export function convertStatus(status: V1.SessionStatus): Activity | null {
  if (status.type === "idle") return null;
  return { retry: status.type === "retry" ? status.message : null };
}

function addressOf(request: V1.PermissionRequest | V1.QuestionRequest, directory: string) {
  const { id, sessionID, tool } = request;
  return {
    id,
    session: { id: sessionID, directory },
    call: tool ? { messageId: tool.messageID, callId: tool.callID } : null,
  };
}

export function convertPermission(request: V1.PermissionRequest, directory: string): RawRequest {
  const { permission, patterns, metadata } = request;
  // `patterns` holds only the sub-commands that opencode checks: no `cd`, no loop around them.
  const command = permission === "bash" ? optionalText(metadata.command) : undefined;
  return {
    ...addressOf(request, directory),
    resources: patterns,
    stated: { command: optionalText(metadata.command), url: optionalText(metadata.url) },
    content: {
      kind: "permission",
      action: permission,
      summary: command ?? patterns.join("\n"),
      diff: optionalText(metadata.diff),
    },
  };
}

export function convertQuestion(request: V1.QuestionRequest, directory: string): RawRequest {
  const questions = request.questions.map(({ question, options, multiple, custom }, index) => ({
    key: String(index),
    text: question,
    options: options.map(({ label, description }) => ({ value: label, label, description })),
    multiple: multiple ?? false,
    freeText: custom ?? true,
  }));
  const summary = questions.map(({ text }) => text).join("\n");
  return {
    ...addressOf(request, directory),
    resources: [],
    content: { kind: "question", action: "question", summary, questions },
  };
}

export function convertRule({ permission, pattern, action }: V1.PermissionRule): Rule {
  return { action: permission, pattern, effect: action };
}

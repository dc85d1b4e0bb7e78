import type { Endpoint } from "./endpoint";
import { changesQuerySchema, changesSchema } from "./file-changes";
import { pageOf, pageQuery } from "./paging";
import { hitsSchema, searchQuerySchema } from "./search";
import {
  progressSchema,
  sessionDetailSchema,
  sessionSchema,
  sessionsQuerySchema,
  turnSchema,
} from "./sessions";
import { messagePageSchema, messageSchema, messagesQuerySchema } from "./transcript";

export const sessionEndpoints = {
  listSessions: {
    route: "GET /api/sessions",
    summary: "List root sessions",
    permission: "sessions:read",
    input: sessionsQuerySchema,
    output: pageOf(sessionSchema),
  },
  search: {
    route: "GET /api/search",
    summary: "Search titles and transcripts, the newest first",
    permission: "sessions:read",
    input: searchQuerySchema,
    output: hitsSchema,
  },
  getSession: {
    route: "GET /api/sessions/{id}",
    summary: "Read a session",
    permission: "sessions:read",
    output: sessionDetailSchema,
  },
  listMessages: {
    route: "GET /api/sessions/{id}/messages",
    summary: "The newest page of a transcript, oldest first within it",
    permission: "sessions:read",
    input: messagesQuerySchema,
    output: messagePageSchema,
  },
  getMessage: {
    route: "GET /api/sessions/{id}/messages/{messageId}",
    summary: "One message with nothing clipped",
    permission: "sessions:read",
    output: messageSchema,
  },
  getAttachment: {
    route: "GET /api/sessions/{id}/messages/{messageId}/files/{partId}",
    summary: "An attachment's bytes",
    permission: "sessions:read",
  },
  readProgress: {
    route: "GET /api/sessions/{id}/progress",
    summary: "A session's todo list, its context in use, and counts",
    permission: "sessions:read",
    output: progressSchema,
  },
  listTurns: {
    route: "GET /api/sessions/{id}/turns",
    summary: "The beginning of each of a session's prompts",
    permission: "sessions:read",
    input: pageQuery(500),
    output: pageOf(turnSchema),
  },
  listSessionChanges: {
    route: "GET /api/sessions/{id}/changes",
    summary: "The files that a session and its subagents changed",
    permission: "sessions:read",
    input: changesQuerySchema,
    output: changesSchema,
  },
} as const satisfies Record<string, Endpoint>;

import { z } from "zod";
import { done, type Endpoint } from "./endpoint";
import { pageOf } from "./paging";
import { sessionDetailSchema } from "./sessions";
import {
  choicesSchema,
  maxPromptBodyBytes,
  messageChoiceSchema,
  newSessionSchema,
  promptSchema,
  purgePlanSchema,
  purgeSchema,
  sessionChangeSchema,
  undoPlanSchema,
} from "./steering";

const filesQuery = z.object({ q: z.string().max(300).default("") });
const paths = pageOf(z.string());

export const steeringEndpoints = {
  startSession: {
    route: "POST /api/sessions",
    summary: "Start a session in a checkout, and prompt it",
    permission: "sessions:steer",
    input: newSessionSchema,
    maxBodyBytes: maxPromptBodyBytes,
    output: sessionDetailSchema,
  },
  promptSession: {
    route: "POST /api/sessions/{id}/prompts",
    summary: "Send a prompt, or run a command",
    permission: "sessions:steer",
    input: promptSchema,
    maxBodyBytes: maxPromptBodyBytes,
    output: done,
  },
  sessionChoices: {
    route: "GET /api/sessions/{id}/choices",
    summary: "The agents, models and commands that a session has",
    permission: "sessions:read",
    output: choicesSchema,
  },
  checkoutChoices: {
    route: "GET /api/checkouts/{id}/choices",
    summary: "The agents, models and commands that a new session has",
    permission: "sessions:read",
    output: choicesSchema,
  },
  sessionFiles: {
    route: "GET /api/sessions/{id}/files",
    summary: "Find files by name in a session's directory",
    permission: "sessions:steer",
    input: filesQuery,
    output: paths,
  },
  checkoutFiles: {
    route: "GET /api/checkouts/{id}/files",
    summary: "Find files by name in a checkout",
    permission: "sessions:steer",
    input: filesQuery,
    output: paths,
  },
  stopSession: {
    route: "POST /api/sessions/{id}/stop",
    summary: "Stop a session's turn",
    permission: "sessions:steer",
    output: done,
  },
  forkSession: {
    route: "POST /api/sessions/{id}/fork",
    summary: "Copy a session: all of it, what precedes a prompt, or up to the end of an answer's turn",
    permission: "sessions:steer",
    input: messageChoiceSchema,
    output: sessionDetailSchema,
  },
  planUndo: {
    route: "GET /api/sessions/{id}/undo",
    summary: "What undoing from a message's turn, or the last one, would restore",
    permission: "sessions:read",
    input: messageChoiceSchema,
    output: undoPlanSchema,
  },
  undo: {
    route: "POST /api/sessions/{id}/undo",
    summary: "Take back a message's turn, or the last one, and all after it",
    permission: "sessions:steer",
    input: messageChoiceSchema,
    output: done,
  },
  planRedo: {
    route: "GET /api/sessions/{id}/redo",
    summary: "What a redo would bring back",
    permission: "sessions:read",
    output: undoPlanSchema,
  },
  redo: {
    route: "POST /api/sessions/{id}/redo",
    summary: "Bring back all that was undone",
    permission: "sessions:steer",
    output: done,
  },
  compactSession: {
    route: "POST /api/sessions/{id}/compact",
    summary: "Replace a session's context with a summary",
    permission: "sessions:steer",
    output: done,
  },
  editSession: {
    route: "PATCH /api/sessions/{id}",
    summary: "Rename or archive a session",
    permission: "sessions:steer",
    input: sessionChangeSchema,
    output: sessionDetailSchema,
  },
  deleteSession: {
    route: "DELETE /api/sessions/{id}",
    summary: "Delete a session from its server; the archive keeps it",
    permission: "sessions:steer",
    output: done,
  },
  planPurge: {
    route: "GET /api/sessions/{id}/purge",
    summary: "The shares that a purge would leave",
    permission: "sessions:steer",
    output: purgePlanSchema,
  },
  purgeSession: {
    route: "POST /api/sessions/{id}/purge",
    summary: "Erase a session's text from the archive for good; its usage stays",
    permission: "sessions:steer",
    input: purgeSchema,
    output: done,
  },
} as const satisfies Record<string, Endpoint>;

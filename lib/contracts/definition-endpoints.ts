import { z } from "zod";
import { maxFileBytes } from "./definitions/paths";
import {
  definitionFileSchema,
  definitionListSchema,
  definitionSchema,
  definitionsQuerySchema,
  fieldChangeSchema,
  fileQuerySchema,
  liveQuerySchema,
  liveSchema,
  moveSchema,
  overrideQuerySchema,
  reloadPlanSchema,
  reloadSchema,
  removalSchema,
  revisionSchema,
  revisionsQuerySchema,
  ruleOfferSchema,
  textChangeSchema,
  usageSchema,
} from "./definitions/shapes";
import { done, type Endpoint } from "./endpoint";
import { pageOf } from "./paging";

// JSON escapes make a text longer.
const maxBodyBytes = 4 * maxFileBytes;

export const definitionEndpoints = {
  listDefinitions: {
    route: "GET /api/checkouts/{id}/definitions",
    summary: "List the agents, commands, skills and rules of a checkout, or of `global-<server id>`",
    permission: "definitions:read",
    input: definitionsQuerySchema,
    output: definitionListSchema,
  },
  editDefinition: {
    route: "PATCH /api/checkouts/{id}/definitions",
    summary: "Change some fields, and no other byte",
    permission: "definitions:edit",
    input: fieldChangeSchema,
    output: definitionSchema,
    maxBodyBytes,
  },
  saveDefinition: {
    route: "PUT /api/checkouts/{id}/definitions",
    summary: "Create a definition, or replace its text",
    permission: "definitions:edit",
    input: textChangeSchema,
    output: definitionSchema,
    maxBodyBytes,
  },
  deleteDefinition: {
    route: "DELETE /api/checkouts/{id}/definitions",
    summary: "Delete a definition; its history keeps the text",
    permission: "definitions:edit",
    input: removalSchema,
    output: done,
  },
  moveDefinition: {
    route: "POST /api/checkouts/{id}/definitions/move",
    summary: "Rename a definition",
    permission: "definitions:edit",
    input: moveSchema,
    output: definitionSchema,
  },
  openDefinition: {
    route: "GET /api/checkouts/{id}/definitions/file",
    summary: "A definition's text",
    permission: "definitions:read",
    input: fileQuerySchema,
    output: definitionFileSchema,
  },
  draftOverride: {
    route: "GET /api/checkouts/{id}/definitions/override",
    summary: "A text that overrides a definition from elsewhere, keeping what it says",
    permission: "definitions:read",
    input: overrideQuerySchema,
    output: z.object({ text: z.string() }),
  },
  listRevisions: {
    route: "GET /api/checkouts/{id}/definitions/history",
    summary: "Earlier texts, newest first",
    permission: "definitions:read",
    input: revisionsQuerySchema,
    output: pageOf(revisionSchema),
  },
  getRevision: {
    route: "GET /api/checkouts/{id}/definitions/history/{revisionId}",
    summary: "One earlier text",
    permission: "definitions:read",
    output: z.object({ text: z.string() }),
  },
  readLive: {
    route: "GET /api/checkouts/{id}/definitions/live",
    summary: "What the server has loaded, compared with the files",
    permission: "definitions:read",
    input: liveQuerySchema,
    output: liveSchema,
  },
  listDefinitionUsage: {
    route: "GET /api/checkouts/{id}/definitions/usage",
    summary: "Use in the last 30 days",
    permission: "definitions:read",
    output: z.object({ items: z.array(usageSchema) }),
  },
  planReload: {
    route: "GET /api/checkouts/{id}/definitions/reload",
    summary: "What reloading opencode 1 would stop, and what forbids it",
    permission: "definitions:read",
    output: reloadPlanSchema,
  },
  reload: {
    route: "POST /api/checkouts/{id}/definitions/reload",
    summary: "Make opencode 1 load the saved files",
    permission: "definitions:edit",
    input: reloadSchema,
    output: done,
  },
  offerRule: {
    route: "GET /api/inbox/{id}/rule",
    summary: "The rule that would answer requests like this one",
    permission: "requests:read",
    output: ruleOfferSchema,
  },
} as const satisfies Record<string, Endpoint>;

import { z } from "zod";
import type { Endpoint } from "./endpoint";
import {
  applyingSchema,
  copiesSchema,
  copySchema,
  importSchema,
  instructionsSchema,
  inventorySchema,
  planSchema,
  presetSchema,
  settingsSchema,
  systemPromptSchema,
} from "./setup";

export const setupEndpoints = {
  readSettings: {
    route: "GET /api/checkouts/{id}/settings",
    summary: "The settings in force, each with its layer",
    permission: "definitions:read",
    output: settingsSchema,
  },
  readConfigSchema: {
    route: "GET /api/checkouts/{id}/settings/schema",
    summary: "The JSON schema of this server's opencode.json",
    permission: "definitions:read",
    output: z.looseObject({}),
  },
  readInventory: {
    route: "GET /api/checkouts/{id}/inventory",
    summary: "Models, MCP servers, plugins, tools, formatters and skills",
    permission: "definitions:read",
    output: inventorySchema,
  },
  readInstructions: {
    route: "GET /api/checkouts/{id}/instructions",
    summary: "Which instruction files this version loads, and their size",
    permission: "definitions:read",
    output: instructionsSchema,
  },
  readSystemPrompt: {
    route: "GET /api/checkouts/{id}/system-prompt",
    summary: "The system prompt last sent, and its replacements",
    permission: "definitions:read",
    output: systemPromptSchema,
  },
  installPromptPlugin: {
    route: "POST /api/checkouts/{id}/system-prompt",
    summary: "Preview or write the plugin that records and replaces it",
    permission: "definitions:edit",
    input: applyingSchema,
    output: planSchema,
  },
  applyPreset: {
    route: "POST /api/checkouts/{id}/presets",
    summary: "Preview or write a permission preset",
    permission: "definitions:edit",
    input: presetSchema,
    output: planSchema,
  },
  importClaude: {
    route: "POST /api/checkouts/{id}/import/claude",
    summary: "Preview or write what Claude Code has in this checkout",
    permission: "definitions:edit",
    input: importSchema,
    maxBodyBytes: 4 * 1024 * 1024,
    output: planSchema,
  },
  findCopies: {
    route: "GET /api/checkouts/{id}/copies",
    summary: "Where else this checkout's definitions are, and whether they differ",
    permission: "definitions:read",
    output: copiesSchema,
  },
  copyToMany: {
    route: "POST /api/checkouts/{id}/copies",
    summary: "Preview or write a definition, or a preset, in many checkouts",
    permission: "definitions:edit",
    input: copySchema,
    output: planSchema,
  },
} as const satisfies Record<string, Endpoint>;

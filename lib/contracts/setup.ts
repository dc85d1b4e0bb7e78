import { z } from "zod";
import { kinds } from "./definitions/paths";
import { modelSchema } from "./definitions/shapes";
import { presetNames } from "./presets";

const layers = ["global", "custom", "project", ".opencode", "environment", "managed", "elsewhere"] as const;
export type Layer = (typeof layers)[number];

const file = z.object({ placeId: z.string(), path: z.string() });
const origin = z.string().describe("A layer, or a path");

export const settingsSchema = z.object({
  files: z
    .array(file.extend({ layer: z.enum(layers), exists: z.boolean() }))
    .describe("Those that can be edited here, the lowest first"),
  ignored: z
    .array(z.object({ path: z.string(), reason: z.string() }))
    .describe("Files that opencode does not read"),
  settings: z.array(
    z.object({ key: z.string(), value: z.string(), layer: z.enum(layers), path: z.string().nullable() }),
  ),
  unknown: z.string().nullable().describe("Why the server did not say what is in force"),
});
export type EffectiveSettings = z.infer<typeof settingsSchema>;

export const inventorySchema = z.object({
  models: z.array(modelSchema),
  defaultModel: z.string().nullable(),
  mcp: z.array(
    z.object({
      name: z.string(),
      status: z.string(),
      error: z.string().optional(),
      file: file.nullable().describe("The config that defines it"),
      calls: z.number().describe("In this project, by the ledger"),
    }),
  ),
  newIn: file.describe("The config that a new server is added to"),
  plugins: z.array(z.object({ name: z.string(), origin, error: z.string().optional() })),
  tools: z.array(z.object({ name: z.string(), origin })).nullable(),
  formatters: z.array(z.object({ name: z.string(), origin, enabled: z.boolean() })),
  skills: z.array(z.object({ name: z.string(), origin })),
});
export type Inventory = z.infer<typeof inventorySchema>;

export const instructionsSchema = z.object({
  items: z.array(
    z.object({
      path: z.string(),
      isLoaded: z.boolean(),
      why: z.string(),
      tokens: z.number().nullable().describe("An estimate. Null if it cannot be read from here"),
      editable: file.nullable(),
    }),
  ),
});
export type Instruction = z.infer<typeof instructionsSchema>["items"][number];

export const promptOutcomes = ["replaced", "no-match", "agent-prompt", "no-boundary"] as const;

export const systemPromptSchema = z.object({
  plugin: z.object({
    path: z.string(),
    state: z.enum(["missing", "outdated", "installed"]),
    version: z.string().nullable(),
  }),
  replacements: z.array(z.object({ path: z.string(), model: z.string().nullable(), tokens: z.number() })),
  last: z
    .object({
      at: z.number(),
      model: z.string(),
      outcome: z.enum(promptOutcomes),
      file: z.string().optional(),
      sections: z.array(z.object({ title: z.string(), text: z.string(), tokens: z.number() })),
    })
    .nullable(),
});
export type SystemPrompt = z.infer<typeof systemPromptSchema>;

/** Every change of Setup is asked for twice: to preview it, and to write it. */
export const applyingSchema = z.object({
  apply: z.boolean().default(false),
  version: z
    .string()
    .max(100)
    .optional()
    .describe("The preview's. Nothing is written if it would now be another"),
});
export type Applying = z.output<typeof applyingSchema>;

export const planSchema = z.object({
  version: z.string(),
  items: z.array(
    z.object({
      placeId: z.string(),
      from: z.string().nullable(),
      to: z.string().nullable(),
      notes: z.array(z.string()),
      state: z.enum(["new", "changed", "same", "skipped", "written", "failed"]),
      before: z.string().optional(),
      after: z.string().optional(),
    }),
  ),
});
export type Plan = z.infer<typeof planSchema>;

export const presetSchema = applyingSchema.extend({ preset: z.enum(presetNames) });

export const importSchema = applyingSchema.extend({
  models: z
    .partialRecord(
      z.enum(["opus", "sonnet", "haiku"]),
      z.string().regex(/^[^/#\s]+\/[^#\s]+$/, "is not provider/model"),
    )
    .default({}),
  memory: z
    .array(z.object({ name: z.string().max(200), text: z.string().max(100_000) }))
    .max(100)
    .default([]),
});
export type ImportChoices = Pick<z.output<typeof importSchema>, "models" | "memory">;

export const copySchema = applyingSchema.extend({
  what: z.union([z.object({ path: z.string().max(1000) }), z.object({ preset: z.enum(presetNames) })]),
  targets: z.array(z.string().max(100)).min(1, "names no checkout").max(200),
});
export type Copy = z.output<typeof copySchema>;

export const copiesSchema = z.object({
  items: z.array(
    z.object({
      kind: z.enum(kinds),
      name: z.string(),
      path: z.string(),
      copies: z.array(file.extend({ isSame: z.boolean() })),
    }),
  ),
  unread: z.array(z.object({ placeId: z.string(), reason: z.string() })),
});
export type Copies = z.infer<typeof copiesSchema>;

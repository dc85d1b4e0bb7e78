import { z } from "zod";
import { pageOf, pageQuery } from "../paging";
import { effects } from "../rules";
import { kinds } from "./paths";

const kind = z.enum(kinds);
const path = z.string().max(1000).describe("Relative to the checkout");
const version = z.string().max(100).describe("Differs whenever the file's bytes do");
const text = z
  .string()
  .refine((each) => each.isWellFormed() && !each.includes("\0"), "holds a character that no text file can");
const ruleSchema = z.object({ action: z.string(), pattern: z.string(), effect: z.enum(effects) });

const problemSchema = z.object({
  line: z.number(),
  message: z.string(),
  severity: z
    .enum(["error", "warning"])
    .describe("An error harms this server. A warning is advice, or harms only the other version."),
});
export type Problem = z.infer<typeof problemSchema>;

export const definitionSchema = z.object({
  path,
  kind,
  name: z.string(),
  version,
  description: z.string().nullable(),
  mode: z.string().nullable(),
  model: z.string().nullable(),
  disabled: z.boolean(),
  problems: z.array(problemSchema),
});
export type Definition = z.infer<typeof definitionSchema>;

const placeSchema = z.object({
  serverId: z.string(),
  directory: z.string(),
  dialect: z.literal([1, 2]).describe("The server's major version"),
  mayAct: z.boolean(),
  cannotSave: z.string().nullable().describe("Why the caller cannot change files here"),
  cannotRemove: z.string().nullable().describe("Why files cannot be renamed or deleted"),
});
export type PlaceInfo = z.infer<typeof placeSchema>;

export const definitionsQuerySchema = pageQuery(500).extend({
  kind: kind.optional(),
  fresh: z.stringbool().optional().describe("Wait for the files to be read again, however long that takes"),
});
export type DefinitionsQuery = z.output<typeof definitionsQuerySchema>;

export const definitionListSchema = pageOf(definitionSchema).extend({
  place: placeSchema,
  readAt: z.number().describe("When the files were read"),
  outdated: z.string().nullable().describe("Why they could not be read just now"),
});
export type DefinitionList = z.infer<typeof definitionListSchema>;

export const fileQuerySchema = z.object({ path });

export const definitionFileSchema = z.object({
  path,
  version: version.nullable().describe("Null if there is no such file yet"),
  text: z.string().nullable().describe("With secrets masked. Null if it is locked."),
  locked: z.string().nullable().describe("Why the text can be neither shown nor changed"),
  problems: z.array(problemSchema),
  place: placeSchema,
});
export type DefinitionFile = z.infer<typeof definitionFileSchema>;

export const fieldChangeSchema = z.object({
  path,
  version,
  set: z
    .record(z.string().max(200), z.unknown())
    .refine((set) => Object.keys(set).length <= 200, "names more than 200 fields")
    .describe("Frontmatter keys, or `body`. Null removes a key."),
});
export type FieldChange = z.output<typeof fieldChangeSchema>;

export const textChangeSchema = z.object({
  path,
  version: version.nullable().describe("Null creates the file"),
  text,
  revision: z
    .string()
    .max(100)
    .optional()
    .describe("The earlier text that this restores, whose masked secrets it gets"),
});
export type TextChange = z.output<typeof textChangeSchema>;

export const removalSchema = z.object({ path, version });
export type Removal = z.output<typeof removalSchema>;

export const moveSchema = removalSchema.extend({ to: path });
export type Move = z.output<typeof moveSchema>;

const revisionActions = ["found", "created", "saved", "renamed", "deleted"] as const;

export const revisionSchema = z.object({
  id: z.string(),
  path,
  at: z.number(),
  action: z.enum(revisionActions).describe("“found” is a text that was written outside Wheelhouse"),
  author: z.string().nullable(),
  version,
});
export type Revision = z.infer<typeof revisionSchema>;

export const revisionsQuerySchema = pageQuery(50).extend({
  path: path.optional().describe("Without it, the last text of each deleted file"),
});
export type RevisionsQuery = z.output<typeof revisionsQuerySchema>;

const blockerSchema = problemSchema.extend({ placeId: z.string(), path });
export type Blocker = z.infer<typeof blockerSchema>;

const origins = ["built-in", "config", "global", "removed", "elsewhere"] as const;

const otherSchema = z.object({
  kind,
  name: z.string(),
  description: z.string().nullable(),
  mode: z.string().nullable(),
  hidden: z.boolean(),
  origin: z.enum(origins),
  path: path.nullable().describe("Of the config file or the global definition"),
});
export type OtherDefinition = z.infer<typeof otherSchema>;

const fileStateSchema = z.object({
  state: z.enum(["live", "not-live", "overridden", "off"]),
  differences: z.array(z.string()).describe("What the server has otherwise"),
});
export type FileState = z.infer<typeof fileStateSchema>;

export const liveQuerySchema = z.object({
  path: path.optional().describe("An agent, to get the rules that it inherits"),
});

export const modelSchema = z.object({
  id: z.string(),
  variants: z.array(z.string()),
  context: z.number().nullable().describe("How many tokens it takes in"),
});

export const liveSchema = z.object({
  unknown: z.string().nullable().describe("Why the server was not asked, or did not say"),
  blockers: z.array(blockerSchema).describe("What must be fixed before opencode 1 is reloaded"),
  reload: z
    .object({ held: z.string().nullable() })
    .nullable()
    .describe("Set while saved changes wait for a reload"),
  files: z.record(z.string(), fileStateSchema).describe("By path"),
  others: z.array(otherSchema).describe("What the server has that no file here defines"),
  agents: z.array(z.string()),
  models: z.array(modelSchema),
  home: z.string(),
  inherited: z
    .object({
      rules: z.array(ruleSchema).describe("From opencode's defaults and its config"),
      layers: z
        .array(
          z.object({ rules: z.array(ruleSchema), permission: z.record(z.string(), z.unknown()).optional() }),
        )
        .describe("From other definitions of the same name"),
    })
    .optional(),
});
export type Live = z.infer<typeof liveSchema>;

export const overrideQuerySchema = z.object({ kind, name: z.string().max(500) });

export const reloadPlanSchema = z.object({
  blockers: z.array(blockerSchema),
  atWork: z
    .array(z.object({ id: z.string(), title: z.string(), waiting: z.boolean() }))
    .describe("The sessions that it stops"),
  unchecked: z.array(z.string()).describe("Agents with deny rules whose files Wheelhouse cannot see"),
});
export type ReloadPlan = z.infer<typeof reloadPlanSchema>;

export const reloadSchema = z.object({
  stop: z.array(z.string().max(100)).max(1000).default([]).describe("The sessions that may be stopped"),
});

export const usageSchema = z.object({
  kind,
  name: z.string(),
  uses: z.number().describe("For an agent, its model calls"),
  cost: z.number().nullable(),
});
export type DefinitionUsage = z.infer<typeof usageSchema>;

export const ruleOfferSchema = z.object({
  checkoutId: z.string(),
  agent: z.string(),
  tool: z.string(),
  sample: z.string().describe("The command or path that was asked for"),
  patterns: z.array(z.string()).describe("Empty where no pattern is safe to suggest"),
});
export type RuleOffer = z.infer<typeof ruleOfferSchema>;

import { z } from "zod";
import { effects } from "../rules";

// The fields that each version accepts. The browser validates too, and its security policy allows no compiling.
if (typeof window !== "undefined") z.config({ jitless: true });

export const modes = ["primary", "subagent", "all"] as const;
const themeColors = ["primary", "secondary", "accent", "success", "warning", "error", "info"] as const;
export const hexColor = /^#[0-9a-fA-F]{6}$/;
export const commonTools = [
  "bash",
  "edit",
  "read",
  "grep",
  "glob",
  "webfetch",
  "websearch",
  "task",
  "skill",
  "todowrite",
];
/** 1.x takes only an effect for these. */
export const toolsWithoutPatterns = ["webfetch", "websearch", "question", "todowrite", "doom_loop"];

const text = z.string("must be text");
const yesOrNo = z.boolean("must be true or false");
const number = z.number("must be a number such as 0.2");
const steps = z.int("must be a whole number above 0").positive("must be a whole number above 0");
const mode = z.enum(modes, "must be primary, subagent or all");
const effect = z.enum(effects, "must be allow, ask or deny");
const anyMap = z.record(z.string(), z.unknown(), "must be a map of “key: value” lines");

const mapOf = <Value extends z.ZodType>(value: Value, error: string) => z.record(z.string(), value, error);
const toolRules = z.union(
  [effect, mapOf(effect, "")],
  "must be allow, ask or deny, or patterns with one of those each",
);

function permission(effectOnly: string[]) {
  const withoutPatterns = z.enum(effects, "must be allow, ask or deny, and takes no patterns");
  const byTool = z
    .object(Object.fromEntries(effectOnly.map((tool) => [tool, withoutPatterns.optional()])), {
      error: "must be allow, ask or deny, or a map of tools indented with spaces",
    })
    .catchall(toolRules);
  return z.preprocess((value) => (effect.safeParse(value).success ? { "*": value } : value), byTool);
}

const colorError = `must be a quoted colour such as "#336699", or one of ${themeColors.join(", ")}`;
const classicAgent = z
  .object({
    description: text,
    mode,
    model: text,
    variant: text,
    temperature: number,
    top_p: number,
    steps,
    maxSteps: steps,
    color: z
      .string(colorError)
      .refine((color) => hexColor.test(color) || themeColors.some((each) => each === color), colorError),
    hidden: yesOrNo,
    disable: yesOrNo,
    options: anyMap,
    tools: mapOf(yesOrNo, "must be a map such as “bash: false”"),
    permission: permission([]),
  })
  .partial();

const modelError = "must be written as provider/model";
const part = z.string().regex(/^[^#]+$/);
const nativeModel = z.union(
  [
    z.string().regex(/^[^/#]+\/[^#]+(#[^#]+)?$/, modelError),
    z.object({ providerID: z.string().regex(/^[^/#]+$/), model: part, variant: part.optional() }),
  ],
  modelError,
);
const nativeRules = z.array(
  z.object({ action: text, resource: text, effect }, "must have an action, a resource and an effect"),
  "must be a list of rules, each with an action, a resource and an effect",
);

const command = z.object({ description: text, agent: text, subtask: yesOrNo }).partial();

export const fieldSchemas = {
  v1Agent: classicAgent.extend({
    name: text.optional(),
    permission: permission(toolsWithoutPatterns).optional(),
  }),
  classicAgent,
  nativeAgent: z
    .object({
      description: text,
      mode,
      model: nativeModel,
      steps,
      hidden: yesOrNo,
      disabled: yesOrNo,
      request: z
        .object({ headers: mapOf(text, "must be a map of texts"), body: anyMap }, "must be a map")
        .partial(),
      permissions: nativeRules,
    })
    .partial(),
  v1Command: command.extend({ name: text, model: text, variant: text }).partial(),
  v2Command: command.extend({ model: nativeModel, subagent: yesOrNo }).partial(),
  v1Skill: z.object({ name: text, description: text.optional() }),
  v2Skill: z.object({ name: text, description: text }).partial(),
};

export type NativeModel = z.infer<typeof nativeModel>;

const serverError = "must have the type local with a command list, or remote with a url";

/** The settings that most often take a 1.x project down. It is not the whole of opencode's schema. */
export const v1ConfigSchema = z
  .object({
    model: text,
    small_model: text,
    username: text,
    default_agent: text,
    instructions: z.array(text, "must be a list"),
    permission: permission(toolsWithoutPatterns),
    permissions: z.never("is opencode 2's key; opencode 1 takes “permission”"),
    agent: mapOf(fieldSchemas.v1Agent, "must be a map of agents"),
    command: mapOf(fieldSchemas.v1Command.extend({ template: text }), "must be a map of commands"),
    mcp: mapOf(
      z.union(
        [
          z.object({ type: z.literal("local"), command: z.array(z.string()) }),
          z.object({ type: z.literal("remote"), url: z.string() }),
          z.object({ enabled: z.boolean() }),
        ],
        serverError,
      ),
      "must be a map of servers",
    ),
  })
  .partial();

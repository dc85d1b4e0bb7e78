import { z } from "zod";
import { modelSchema } from "./definitions/shapes";
import { formatBytes } from "./format";
import { imageTypes, maxImageBytes, maxImages, maxPromptLength } from "./prompt-terms";

const name = z.string().min(1).max(300);
const maxBase64Length = Math.ceil(maxImageBytes / 3) * 4;

/** The images, and some 2 MiB for the rest. */
export const maxPromptBodyBytes = (Math.ceil((maxImages * maxBase64Length) / 2 ** 20) + 2) * 2 ** 20;

const imageSchema = z.object({
  name,
  mime: z.enum(imageTypes),
  base64: z
    .string()
    .max(maxBase64Length, `is larger than ${formatBytes(maxImageBytes)}`)
    .regex(/^[A-Za-z0-9+/]+={0,2}$/, "is not base64"),
});
export type PromptImage = z.infer<typeof imageSchema>;

// Strict, so that a script which sends rules or file parts learns that they are not passed on.
export const promptSchema = z.strictObject({
  id: z
    .string()
    .regex(/^[\w-]{16,64}$/, "needs 16 to 64 letters, digits or dashes")
    .optional()
    .describe("Random. Sending a prompt again under the same id does nothing"),
  text: z.string().max(maxPromptLength).regex(/\S/, "is empty").describe("`/name arguments` runs a command"),
  images: z.array(imageSchema).max(maxImages).default([]),
  agent: name.optional().describe("The session's own unless given"),
  model: name.optional().describe("`provider/model`; the session's own unless given"),
  variant: name.optional().describe("Of `model`"),
});
export type NewPrompt = z.output<typeof promptSchema>;

export const newSessionSchema = promptSchema.extend({ checkoutId: z.string().max(100) });

const named = z.object({
  name: z.string(),
  description: z.string().nullable(),
  model: z.string().optional().describe("Its own, if it has one"),
  variant: z.string().optional(),
});

export const choicesSchema = z.object({
  agents: z.array(named).describe("Those that a session can run as"),
  subagents: z.array(named),
  commands: z.array(named),
  models: z.array(modelSchema),
});
export type Choices = z.infer<typeof choicesSchema>;

export const sessionChangeSchema = z
  .strictObject({
    title: z.string().trim().min(1, "is empty").max(300).optional(),
    archived: z.boolean().optional(),
  })
  .refine((change) => Object.keys(change).length > 0, "needs `title` or `archived`");
export type SessionChange = z.infer<typeof sessionChangeSchema>;

export const messageChoiceSchema = z.object({ messageId: z.string().max(100).optional() });

export const undoPlanSchema = z.object({
  messageId: z.string().describe("The first prompt concerned"),
  turns: z.number(),
  files: z.array(z.string()).describe("Those that opencode restores"),
  kept: z.array(z.string()).describe("Edited in these turns, but outside opencode's snapshots"),
  resetsCheckout: z
    .boolean()
    .describe(
      "opencode 1 first puts every file back as it was at the earlier undo; the step is refused if uncommitted work has changed since",
    ),
});
export type UndoPlan = z.infer<typeof undoPlanSchema>;

export const purgeSchema = z.object({ revokeShares: z.boolean().default(false) });

export const purgePlanSchema = z.object({
  shares: z.number().describe("Those of its shares that you may revoke"),
  otherShares: z.number().describe("Those that only their owners or an admin may revoke"),
});
export type PurgePlan = z.infer<typeof purgePlanSchema>;

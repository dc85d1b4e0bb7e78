import { z } from "zod";
import { pageQuery } from "./paging";
import { sessionLinkSchema } from "./sessions";

const reachKinds = ["exact", "command", "path", "folder", "origin", "subagent"] as const;
export type ReachKind = (typeof reachKinds)[number];

export const grantTermsSchema = z.object({
  scope: z
    .enum(["session", "checkout"])
    .default("session")
    .describe("The root session with its subagents, or every session of the checkout"),
  reach: z.enum(reachKinds).optional().describe("One of the request's offers; by default the first"),
  hours: z
    .number()
    .min(0.01)
    .max(90 * 24)
    .default(24)
    .describe("Until the grant expires"),
});
export type GrantTerms = z.output<typeof grantTermsSchema>;

export const offersSchema = z.object({
  checkout: z.string(),
  offers: z.array(
    z.object({
      reach: z.enum(reachKinds),
      patterns: z.array(z.string()).describe("One grant is made for each"),
      alsoAllows: z
        .object({ session: z.number(), checkout: z.number() })
        .describe("How many other waiting requests it would answer, by scope"),
    }),
  ),
});
export type Offers = z.infer<typeof offersSchema>;

export const grantSchema = z.object({
  id: z.string(),
  action: z.string(),
  reach: z.enum(reachKinds),
  pattern: z.string(),
  serverName: z.string(),
  checkout: z.string(),
  session: sessionLinkSchema.nullable().describe("Null if it holds for the whole checkout"),
  author: z.string(),
  createdAt: z.number(),
  expiresAt: z.number(),
  uses: z.number(),
  lastUsedAt: z.number().nullable(),
  state: z
    .enum(["active", "expired", "revoked", "lapsed"])
    .describe("Lapsed: its author lost the right to act"),
  revokedBy: z.string().nullable(),
  canRevoke: z.boolean(),
});
export type Grant = z.infer<typeof grantSchema>;

export const grantsQuerySchema = pageQuery(50).extend({
  state: z.enum(["active", "ended"]).default("active"),
});
export type GrantsQuery = z.output<typeof grantsQuerySchema>;

/** One that opencode 2 saved itself, when someone chose "always" in another client. */
export const savedApprovalSchema = z.object({
  id: z.string(),
  project: z.string(),
  action: z.string(),
  pattern: z.string(),
  createdAt: z.number(),
});
export type SavedApproval = z.infer<typeof savedApprovalSchema>;

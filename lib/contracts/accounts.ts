import { z } from "zod";
import { credentials, roles } from "./roles";

export const emailSchema = z.string().trim().toLowerCase().max(254).pipe(z.email("is not an email address"));
const name = z.string().trim().min(1, "is empty").max(80);
const role = z.enum(roles);
const newPassword = z.string().min(10, "needs at least 10 characters").max(128);

export const signInSchema = z.object({ email: emailSchema, password: z.string().max(128) });
export type SignIn = z.output<typeof signInSchema>;

export const joinSchema = z.object({
  token: z.string().max(200),
  name: name.optional().describe("Not for a password reset"),
  email: emailSchema.optional().describe("Only for the first admin; an invitation names its own"),
  password: newPassword,
});
export type Join = z.output<typeof joinSchema>;

export const passwordChangeSchema = z.object({ current: z.string().max(128), password: newPassword });
export type PasswordChange = z.output<typeof passwordChangeSchema>;

export const actorSchema = z.object({
  id: z.string(),
  name: z.string(),
  role,
  credential: z.enum(credentials),
});

export const personSchema = z.object({
  id: z.string(),
  name: z.string(),
  email: z.string(),
  role,
  active: z.boolean(),
});
export type Person = z.infer<typeof personSchema>;

export const personChangeSchema = z.object({ role, active: z.boolean() }).partial();
export type PersonChange = z.output<typeof personChangeSchema>;

export const newInviteSchema = z.object({ email: emailSchema, role });
export type NewInvite = z.output<typeof newInviteSchema>;

export const inviteSchema = z.object({ id: z.string(), email: z.string(), role, expiresAt: z.number() });
export type Invite = z.infer<typeof inviteSchema>;

export const newTokenSchema = z.object({
  name,
  access: z.enum(["read", "full"]),
  days: z.number().int().min(1).max(365).describe("How long it works"),
});
export type NewToken = z.output<typeof newTokenSchema>;

export const tokenSchema = newTokenSchema.pick({ access: true }).extend({
  id: z.string(),
  name: z.string(),
  createdAt: z.number(),
  expiresAt: z.number(),
  lastUsedAt: z.number().nullable(),
});
export type Token = z.infer<typeof tokenSchema>;

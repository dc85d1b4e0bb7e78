import { z } from "zod";
import { roles } from "./roles";

const email = z.string().trim().toLowerCase().max(254).pipe(z.email("is not an email address"));

export const signInSchema = z.object({ email, password: z.string().max(128) });
export type SignIn = z.output<typeof signInSchema>;

export const joinSchema = z.object({
  token: z.string().max(200),
  name: z.string().trim().min(1, "is empty").max(80),
  email,
  password: z.string().min(10, "needs at least 10 characters").max(128),
});
export type Join = z.output<typeof joinSchema>;

export const actorSchema = z.object({ id: z.string(), name: z.string(), role: z.enum(roles) });

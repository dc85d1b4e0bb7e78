import { resolve } from "node:path";
import type { Environment } from "@/lib/local/environment";
import { createResetLink } from "@/lib/server/accounts/links";
import { openRuntime, type ServeOptions } from "./serve";
import { requireDatabase } from "./settings";
import { shutDown } from "./shutdown";

/** Works on the database itself, so it needs no sign-in, and Wheelhouse may be running or not. */
export async function resetPassword(email: string, options: ServeOptions, env: Environment): Promise<void> {
  const dataDir = resolve(options.dataDir);
  requireDatabase(env, dataDir);
  const link = await createResetLink(await openRuntime(env, dataDir, options), email.trim().toLowerCase());
  console.log(`Open this one-time link within an hour to choose a new password:\n  ${link}`);
  await shutDown(0);
}

import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { AppError } from "@/lib/contracts/errors";
import type { Environment } from "@/lib/local/environment";
import { createResetLink } from "@/lib/server/accounts/links";
import { openRuntime, type ServeOptions } from "./serve";
import { databaseFile } from "./settings";
import { shutDown } from "./shutdown";

/** Works on the database itself, so it needs no sign-in, and Wheelhouse may be running or not. */
export async function resetPassword(email: string, options: ServeOptions, env: Environment): Promise<void> {
  const dataDir = resolve(options.dataDir);
  if (!env.DATABASE_URL && !existsSync(databaseFile(dataDir))) {
    throw new AppError(
      "not_found",
      `There is no Wheelhouse database in ${dataDir}; give its --data-dir or DATABASE_URL.`,
    );
  }
  const link = await createResetLink(await openRuntime(env, dataDir, options), email.trim().toLowerCase());
  console.log(`Open this one-time link within an hour to choose a new password:\n  ${link}`);
  await shutDown(0);
}

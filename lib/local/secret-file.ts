import { existsSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { AppError } from "@/lib/contracts/errors";
import { newSecret } from "@/lib/server/ids";

/** A random secret that only this user can read, made on first need and never replaced. */
export async function readOrCreateSecret(file: string): Promise<string> {
  await writeFile(file, newSecret(), { flag: "wx", mode: 0o600 }).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "EEXIST") throw error;
  });
  return readSecret(file);
}

/** Empty if there is none. */
export const readSecretIfAny = async (file: string) => (existsSync(file) ? readSecret(file) : "");

async function readSecret(file: string): Promise<string> {
  const secret = (await readFile(file, "utf8")).trim();
  if (secret.length < 32)
    throw new AppError("invalid", `${file} is damaged; restore it, or delete it to get a new one.`);
  return secret;
}

import { createReadStream, existsSync } from "node:fs";
import { open, rename, rm } from "node:fs/promises";
import { resolve } from "node:path";
import { AppError } from "@/lib/contracts/errors";
import { plural } from "@/lib/contracts/format";
import type { Environment } from "@/lib/local/environment";
import { readSecretIfAny } from "@/lib/local/secret-file";
import { restoreBackup } from "@/lib/server/backup/restore-backup";
import { writeBackup } from "@/lib/server/backup/write-backup";
import { reachDatabase } from "@/lib/server/db/open-database";
import { createVault } from "@/lib/server/vault";
import type { ServeOptions } from "./serve";
import { cannotOpen, describeDatabase, readRuntimeOptions, requireDatabase } from "./settings";
import { onShutdown, shutDown } from "./shutdown";

/** Neither command makes a key: one made now could not be the right one. */
async function openStore(options: ServeOptions, env: Environment) {
  const { database, secret } = await readRuntimeOptions(
    env,
    resolve(options.dataDir),
    options,
    readSecretIfAny,
  );
  const store = await reachDatabase(database).catch(cannotOpen(database));
  onShutdown(() => store.db.destroy());
  return { store, place: describeDatabase(database), keyCheck: secret && createVault(secret).keyCheck };
}

export async function backUp(file: string, options: ServeOptions, env: Environment): Promise<void> {
  requireDatabase(env, resolve(options.dataDir));
  if (existsSync(file)) throw new AppError("conflict", `${file} exists already; give another name.`);
  const { store } = await openStore(options, env);
  // Named only once it is whole.
  const partial = `${file}.partial`;
  onShutdown(() => rm(partial, { force: true }));
  const cannotWrite = (error: NodeJS.ErrnoException) =>
    Promise.reject(
      error.syscall ? new AppError("unavailable", `Cannot write ${file} (${error.code}).`) : error,
    );
  const target = await open(partial, "w", 0o600).catch(cannotWrite);
  const rows = await writeBackup(store, target.createWriteStream({ flush: true })).catch(cannotWrite);
  await rename(partial, file);
  console.log(
    `Wrote ${plural(rows, "row")} to ${file}. The key is not in it; keep that too, somewhere else.`,
  );
  await shutDown(0);
}

export async function restore(
  file: string,
  options: ServeOptions & { withoutKey?: boolean },
  env: Environment,
): Promise<void> {
  if (!existsSync(file)) throw new AppError("not_found", `There is no file ${file}.`);
  const { store, place, keyCheck } = await openStore(options, env);
  const rows = await restoreBackup(store, createReadStream(file), options.withoutKey ? undefined : keyCheck);
  console.log(`Restored ${plural(rows, "row")} into ${place}.`);
  await shutDown(0);
}

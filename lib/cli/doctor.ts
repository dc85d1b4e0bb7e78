import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { readSettings, settingsFile } from "@/lib/connector/settings";
import { messageOf } from "@/lib/contracts/errors";
import type { Environment } from "@/lib/local/environment";
import { readSecretIfAny } from "@/lib/local/secret-file";
import { checkConnector, checkDoor, checkSingleSignOn } from "./doctor-network";
import { type Check, checkStorage, fail } from "./doctor-storage";
import type { ServeOptions } from "./serve";
import { databaseFile, readRuntimeOptions } from "./settings";
import { shutDown } from "./shutdown";

/** Changes nothing. Each line is something that is well, or something to fix and how. */
export async function runDoctor(options: ServeOptions, env: Environment): Promise<void> {
  const dataDir = resolve(options.dataDir);
  let problems = 0;
  const check: Check = async (name, look) => {
    try {
      const found = await look();
      console.log(`ok   ${name}${typeof found === "string" ? `: ${found}` : ""}`);
      return found;
    } catch (error) {
      problems++;
      console.log(`FIX  ${name}: ${messageOf(error)}`);
      return undefined;
    }
  };

  const machine =
    existsSync(settingsFile(dataDir)) &&
    (await check("The connector's settings", () => readSettings(dataDir)));
  if (machine) await checkConnector(check, machine);
  // A laptop that only connects has nothing more to check.
  if (machine === false || env.DATABASE_URL || existsSync(databaseFile(dataDir))) {
    const settings = await check("Settings", () =>
      existsSync(dataDir) || (env.DATABASE_URL && env.WHEELHOUSE_SECRET)
        ? readRuntimeOptions(env, dataDir, options, readSecretIfAny)
        : fail(`There is no ${dataDir}. Name the directory that Wheelhouse runs with in --data-dir.`),
    );
    if (settings) {
      await checkStorage(check, settings, dataDir);
      await checkSingleSignOn(check, settings);
      await checkDoor(check, settings, env.WHEELHOUSE_TOKEN || settings.adminToken);
    }
  }
  await shutDown(problems > 0 ? 1 : 0);
}

import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Dialect } from "@/lib/contracts/dialect";
import { type ConfigChange, databaseIn } from "../offline-home";
import { createRepository } from "../repository";
import { type Sandbox, startSandbox } from "../sandbox";
import { generateSessions, type HistoryShape } from "./generate-sessions";
import { writeSessions } from "./opencode-tables";
import { createRandom } from "./random";
import { projectNames } from "./vocabulary";

export interface HistoryOptions extends HistoryShape {
  seed: number;
  projects?: number;
}

export const projectDirectory = (home: string, name: string) => join(home, "work", name);

/** Lets a real opencode 1 create its database and register the projects, then fills it while it is stopped. */
export async function seedHistory(home: string, modelUrl: string, options: HistoryOptions): Promise<void> {
  const sandbox = await startSandbox(1, home, modelUrl);
  const projects = [];
  try {
    for (let index = 0; index < (options.projects ?? projectNames.length); index++) {
      const name = projectNames[index] ?? `service-${index}`;
      const directory = await createRepository(projectDirectory(home, name), name);
      const path = `/project/current?directory=${encodeURIComponent(directory)}`;
      projects.push({ id: (await sandbox.driver.call<{ id: string }>("GET", path)).id, directory });
    }
  } finally {
    await sandbox.stop();
  }
  const random = createRandom(options.seed);
  writeSessions(databaseIn(home), generateSessions(random, projects, options), random);
}

/** Starts either version on a seeded home. opencode 2 first migrates the database, in place. */
export async function startOnHistory(
  dialect: Dialect,
  home: string,
  modelUrl: string,
  config?: ConfigChange,
): Promise<Sandbox> {
  const sandbox = await startSandbox(dialect, home, modelUrl, config);
  while (dialect === 2) {
    const { status } = await sandbox.driver.call<{ status: string }>("GET", "/api/experimental/migration/v1");
    if (status === "completed") break;
    if (status === "error") throw new Error("opencode 2 could not migrate the history.");
    await sleep(100);
  }
  return sandbox;
}

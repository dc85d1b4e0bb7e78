import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { preventPluginInstall } from "@/lib/demo/offline-home";
import { createRepository, writeFiles } from "@/lib/demo/repository";
import { saveDefinition } from "@/lib/server/definitions/change-definitions";
import { listDefinitions, openDefinition } from "@/lib/server/definitions/read-definitions";
import { readLive } from "@/lib/server/definitions/read-live";
import { newId } from "@/lib/server/ids";
import { listVisibleProjects } from "@/lib/server/projects/list-projects";

/** A repository of its own on a `followedServer`, holding these files before opencode first loads it. */
export async function openProject(world, files: Record<string, string> = {}) {
  const directory = await createRepository(world.scratch.directory("project"), newId());
  await preventPluginInstall(join(directory, ".opencode"));
  await writeFiles(directory, files);
  await world.agents.driver.createSession(directory, "First");
  const find = async () =>
    (await listVisibleProjects(world.app))
      .flatMap(({ checkouts }) => checkouts)
      .find((each) => each.directory === directory);
  await expect.poll(find).toBeTruthy();
  const { id } = await find();

  const open = (path: string) => openDefinition(world.app, id, path);
  const live = (path?: string) => readLive(world.app, id, path);
  return {
    id,
    directory,
    open,
    live,
    read: (path: string) => readFileSync(join(directory, path), "utf8"),
    write: (path: string, text: string) => writeFiles(directory, { [path]: text }),
    list: async () => (await listDefinitions(world.app, id, { limit: 500, fresh: true })).items,
    /** The file as it is now, as a change names it. */
    current: async (path: string) => ({ path, version: (await open(path)).version }),
    save: async (path: string, text: string) =>
      saveDefinition(world.app, id, { path, version: (await open(path)).version, text }),
    reaches: (path: string, state: string) =>
      expect.poll(async () => (await live()).files[path]?.state).toBe(state),
  };
}

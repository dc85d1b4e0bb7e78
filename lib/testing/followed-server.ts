import { beforeAll, expect } from "vitest";
import { addServer } from "@/lib/server/servers/manage-servers";
import { startAgents } from "./agents";
import { startProxy } from "./faulty-network";
import { openApp, suiteScratch } from "./runtime";

/** For the enclosing `describe`: a real opencode that Wheelhouse follows through a proxy which can fail. */
export function followedServer(dialect, engine, config?, isOnDisk = false) {
  const scratch = suiteScratch();
  const world = {
    scratch,

    async restartWheelhouse(state = "live") {
      await world.app.close();
      world.app = await openApp(scratch, world.app.database);
      world.server = world.app.on(world.serverId);
      await world.app.fleet.reload();
      await world.server.reaches(state);
    },

    /** Runs `action` while Wheelhouse cannot reach the server, and waits until it has caught up. */
    async whileCutOff(action) {
      world.proxy.set("down");
      await world.server.reaches("offline");
      const result = await action();
      world.proxy.set("none");
      await world.server.reaches("live");
      return result;
    },

    async requestOf(opencodeId, count = 1) {
      const find = async () => {
        const { id } = await world.server.session(opencodeId);
        return (await world.app.inbox()).filter(({ sessionPath }) => sessionPath[0].id === id);
      };
      await expect.poll(find).toHaveLength(count);
      return (await find())[0];
    },

    /** Waits until the archive holds the end of a turn: this many finished answers, and nothing at work. */
    async settled(opencodeId, answers) {
      const isAnswer = ({ role, finished }) => role === "assistant" && finished;
      await expect
        .poll(async () => (await world.server.messages(opencodeId)).filter(isAnswer))
        .toHaveLength(answers);
      await expect.poll(async () => (await world.server.session(opencodeId)).state).toMatch(/idle|failed/);
    },
  };

  beforeAll(async () => {
    world.agents = await startAgents(scratch, dialect, config);
    world.proxy = await startProxy(scratch, world.agents.connection.url);
    world.app = await openApp(scratch, engine);
    if (isOnDisk) world.app.fleet.knowOnDisk(world.proxy.url);
    world.serverId = (
      await addServer(world.app, { ...world.agents.connection, url: world.proxy.url, name: "Test" })
    ).id;
    world.server = world.app.on(world.serverId);
  });
  return world;
}

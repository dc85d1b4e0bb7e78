import { beforeAll, inject } from "vitest";
import { newShareSchema } from "@/lib/contracts/shares";
import { createShare } from "@/lib/server/shares/publish";
import { listSnapshotMessages } from "@/lib/server/shares/read-snapshot";
import { requireShare } from "@/lib/server/shares/share-access";
import { enrol } from "./enrol";
import { followedServer } from "./followed-server";

/** Each version with an engine, which covers both of each in two runs. */
export const pairings = [
  [1, "sqlite"],
  [2, inject("postgresUrl") ? "postgres" : "sqlite"],
];

const allowAll = (dialect) => () => (dialect === 1 ? { permission: {} } : { permissions: [] });

/** For the enclosing `describe`: a `followedServer` that asks nothing, with an owner, a reader and a watcher. */
export function sharingTeam(dialect, engine) {
  const world = followedServer(dialect, engine, allowAll(dialect));
  beforeAll(async () => {
    await enrol(world.app, "admin");
    world.owner = await enrol(world.app, "member", "Owner", "owner@example.com");
    world.reader = await enrol(world.app, "member", "Reader Two", "reader@example.com");
    world.watcher = await enrol(world.app, "viewer", "审阅者");
  });

  async function runSession(steps = [{ text: "Done." }], options = {}) {
    const { id } = await world.agents.run(steps, options);
    await world.settled(id, steps.length);
    let answers = steps.length;
    return {
      id,
      sessionId: (await world.server.session(id)).id,
      async turn(words, more = [{ text: "Again." }]) {
        await world.agents.driver.prompt(id, `${world.agents.promptFor(more)} ${words}`);
        answers += more.length;
        await world.settled(id, answers);
      },
    };
  }
  const share = async (sessionId, more = {}) =>
    (await createShare(world.owner, newShareSchema.parse({ sessionId, ...more }))).id;
  const messagesOf = async (context, id, query = {}) =>
    (await listSnapshotMessages(context.db, await requireShare(context, id), { limit: 500, ...query })).items;
  const edit = (file, oldString, newString) => ({
    name: "edit",
    input: { filePath: `${world.agents.project}/${file}`, oldString, newString },
  });
  return { world, runSession, share, messagesOf, edit };
}

import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "kysely";
import { describe, expect, inject, test } from "vitest";
import { bash } from "@/lib/demo/scripted-model";
import { followedServer } from "@/lib/testing/followed-server";
import { createDatabase } from "@/lib/testing/postgres";
import { openApp } from "@/lib/testing/runtime";
import { decideRequest } from "../inbox/answer-request";
import { removeServer } from "../servers/manage-servers";

describe.skipIf(!inject("postgresUrl"))("replicas on PostgreSQL", () => {
  const world = followedServer(2, "postgres");
  let other: Awaited<ReturnType<typeof openApp>>;
  const syncing = () => [world.app, other].map(({ fleet }) => fleet.listSyncedHere().length);

  test("several that start together on a new database all come up", async () => {
    const database = { engine: "postgres", url: await createDatabase(inject("postgresUrl")) };
    const all = await Promise.all([1, 2, 3, 4].map(() => openApp(world.scratch, database)));
    for (const app of all) expect((await app.sessions()).items).toEqual([]);
    await Promise.all(all.map((app) => app.close()));
  });

  test("of two answers on two replicas, exactly one is used", async () => {
    await world.server.reaches("live");
    other = await openApp(world.scratch, world.app.database);
    await other.fleet.reload();
    expect(syncing()).toEqual([1, 0]);
    const request = await world.requestOf((await world.agents.run([{ tools: [bash("true")] }])).id);
    const answers = await Promise.allSettled(
      [other, world.app].map((app) => decideRequest(app, request.id, { decision: "once" })),
    );
    expect(answers.map(({ reason }) => reason?.code).sort()).toEqual(["conflict", undefined]);
  });

  test("events of any size arrive once and in order", async () => {
    const heard = [];
    const stop = other.bus.subscribe(
      (event) => event.type === "text" && event.rootId === "r" && heard.push(event.text),
    );
    const texts = ["a", "大".repeat(5000), "a", "b\0"];
    for (const text of texts)
      world.app.bus.publish({
        type: "text",
        serverId: "s",
        sessionId: "r",
        rootId: "r",
        messageId: "m",
        partId: "p",
        offset: 0,
        text,
      });
    await expect.poll(() => heard).toEqual(texts);
    stop();
  });

  test("steps of one name take turns across replicas", async () => {
    let [inside, most] = [0, 0];
    async function step() {
      most = Math.max(most, ++inside);
      await sleep(30);
      inside--;
    }
    await Promise.all(
      [world.app, other, world.app, other].map(({ cluster }) => cluster.inTurn("name", step)),
    );
    expect(most).toBe(1);
  });

  test("when every connection is cut, one replica takes the server up again", async () => {
    await sql`select pg_terminate_backend(pid) from pg_stat_activity where datname = current_database() and pid != pg_backend_pid()`.execute(
      other.db,
    );
    const { id } = await world.agents.run([{ tools: [bash("true")] }]);
    await expect.poll(() => world.app.inbox()).toHaveLength(1);
    const request = await world.requestOf(id);
    await expect
      .poll(() => decideRequest(other, request.id, { decision: "once" }))
      .toMatchObject({ status: "allowed" });
    await world.settled(id, 2);
    expect(syncing().sort()).toEqual([0, 1]);
  });

  test("a server that one removes is let go by the other", async () => {
    // One that is still cut off could not tell the other, which would notice only a second later.
    await expect.poll(() => [world.app, other].every(({ cluster }) => cluster.isConnected())).toBe(true);
    await removeServer(syncing()[0] ? other : world.app, world.serverId);
    expect(syncing()).toEqual([0, 0]);
  });
});

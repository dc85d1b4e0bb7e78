import { beforeAll, expect, test } from "vitest";
import { addIdleServer, archive, call, remoteSession } from "@/lib/testing/made-up-sessions";
import { admin, member, onEachEngine, openApp, suiteScratch, type TestApp } from "@/lib/testing/runtime";
import { storeSessions } from "../archive/store-sessions";
import { listProjects } from "../projects/list-projects";
import { listServers } from "../servers/read-servers";
import { getMessage, listMessages } from "./read-messages";
import { getSession, listSessions } from "./read-sessions";

onEachEngine("reading sessions", (engine) => {
  const scratch = suiteScratch();
  let app: TestApp;
  let server: string;
  const titles = async (query) => (await app.sessions(query)).items.map(({ title }) => title);

  beforeAll(async () => {
    app = await openApp(scratch, engine);
    server = await addIdleServer(app);
  });

  test.each(["updated", "created", "cost"])(
    "paging by %s reaches each of 2,000 sessions once, ties included",
    async (sort) => {
      const big = await addIdleServer(app);
      const sessions = Array.from({ length: 2000 }, (_, index) =>
        remoteSession(`s${index}`, {
          updatedAt: index % 7,
          createdAt: index,
          directory: `/code/p${index % 5}`,
        }),
      );
      await storeSessions(app, big, sessions);
      const seen = [];
      let cursor: string;
      do {
        const page = await app.sessions({ server: big, sort, limit: 150, cursor });
        seen.push(...page.items.map(({ opencodeId }) => opencodeId));
        cursor = page.nextCursor ?? undefined;
      } while (cursor);
      expect(seen.toSorted()).toEqual(sessions.map(({ id }) => id).sort());
    },
  );

  test("filters by title as plain text, whatever its case or script", async () => {
    for (const title of ["100% done", "1000 done", "Über_权限", "nul\0byte"])
      await archive(app, server, remoteSession(title, { title }));
    expect(await titles({ title: "0%" })).toEqual(["100% done"]);
    expect(await titles({ title: "über_权" })).toEqual(["Über_权限"]);
    expect(await titles({ title: "'; drop table sessions; --" })).toEqual([]);
    expect(await titles({ title: "l\0b" })).toHaveLength(1);
  });

  test("filters by model, state and project, and sorts by cost", async () => {
    const failed = { ...call("b", 2, 5, { model: "big" }), error: { type: "provider", message: "No" } };
    await archive(app, server, remoteSession("cheap", { directory: "/code/site" }), [
      call("a", 1, 1, { model: "big" }),
    ]);
    const id = await archive(app, server, remoteSession("dear", { directory: "/code/site" }), [failed]);
    expect(await titles({ model: "p/big", sort: "cost" })).toEqual(["dear", "cheap"]);
    expect(await titles({ state: "failed" })).toEqual(["dear"]);
    expect(await titles({ project: (await getSession(app, id)).projectId })).toHaveLength(2);
  });

  test("pages a transcript from its end in the server's order, and then gives only what changed", async () => {
    const bodies = ["z", "a", "m", "b", "y"].map((id, index) => call(id, index, 0));
    const id = await archive(app, server, remoteSession("long"), bodies);
    const idsOf = (page) => page.items.map(({ opencodeId }) => opencodeId);
    const newest = await listMessages(app, id, { limit: 3 });
    const older = await listMessages(app, id, { limit: 3, cursor: newest.nextCursor });
    expect([idsOf(older), idsOf(newest), older.nextCursor]).toEqual([["z", "a"], ["m", "b", "y"], null]);

    await archive(app, server, remoteSession("long"), [...bodies, call("c", 9, 0)]);
    expect(idsOf(await listMessages(app, id, { limit: 3, since: newest.revision }))).toEqual(["c"]);
  });

  test("clips large output in a page and gives it whole on request", async () => {
    const body = call("m", 1, 0, { tools: ["shell"] });
    body.content[0].state.content = [{ type: "text", text: "x".repeat(100_000) }];
    const id = await archive(app, server, remoteSession("large"), [body]);
    const [message] = (await listMessages(app, id, { limit: 1 })).items;
    expect(message.parts[0]).toMatchObject({ clipped: true, output: "x".repeat(2000) });
    expect((await getMessage(app, id, message.id)).parts[0].output).toHaveLength(100_000);
  });

  test("shows a message of an unknown type or shape as such", async () => {
    const odd = [
      { id: "a", type: "hologram", time: { created: 1 } },
      { ...call("b", 2, 0), content: 7 },
    ];
    const { items } = await listMessages(app, await archive(app, server, remoteSession("odd"), odd), {
      limit: 5,
    });
    expect(items.map(({ parts }) => parts[0].title)).toEqual([
      "Unknown entry “hologram”",
      "Unreadable entry",
    ]);
  });

  test("a personal server's sessions, paths and name reach its owner and not an admin", async () => {
    const personal = await addIdleServer(app, { kind: "personal", ownerId: member.id, localKey: null });
    const id = await archive(app, personal, remoteSession("diary", { directory: "/home/dev/diary" }), [
      call("m", 1, 0),
    ]);
    const everything = async (context) =>
      JSON.stringify([
        await listSessions(context, { limit: 5, sort: "updated", title: "diary" }),
        await listProjects(context, { limit: 500 }),
        await listServers(context, { limit: 500 }),
      ]);

    expect(await everything(app.as(member))).toContain("/home/dev/diary");
    expect(await everything(app.as(admin))).not.toMatch(new RegExp(`diary|${personal}`));
    await expect(listMessages(app.as(admin), id, { limit: 1 })).rejects.toMatchObject({ code: "not_found" });
  });

  test("refuses a cursor that it did not give out", async () => {
    await expect(app.sessions({ cursor: "nonsense" })).rejects.toMatchObject({ code: "bad_request" });
  });
});

import { expect, test } from "vitest";
import { requestSchema } from "@/lib/contracts/requests";
import {
  fakeAnswer,
  fakeSession,
  frameOf,
  pour,
  repeated,
  startFakeOpencode,
} from "@/lib/testing/fake-opencode";
import { onEachEngine, openApp, suiteScratch } from "@/lib/testing/runtime";
import { addServer } from "../servers/manage-servers";
import { getServer } from "../servers/read-servers";
import { uploadShare } from "../shares/publish";
import { listShares } from "../shares/read-shares";

onEachEngine("a server that sends garbage", (engine) => {
  const scratch = suiteScratch();

  async function follow(prepare = (_fake) => {}) {
    const [fake, app] = [await startFakeOpencode(scratch), await openApp(scratch, engine)];
    prepare(fake);
    const { id } = await addServer(app, { name: "Odd", url: fake.url, username: "opencode", password: "" });
    await app.on(id).reaches("live");
    return { fake, app, server: app.on(id), status: () => getServer(app, id) };
  }

  test.each([2 ** 53 + 2, 1e300, -(2 ** 60)])(
    "%d as a count, a cost or a time spoils no figure and no list",
    async (absurd) => {
      const tokens = { input: absurd, output: 1, reasoning: 0, cache: { read: 0, write: 0 } };
      const messages = [
        fakeAnswer("msg_1", "sound"),
        fakeAnswer("msg_2", "tokens", { tokens }),
        fakeAnswer("msg_3", "cost", { cost: absurd }),
        fakeAnswer("msg_4", "duration", {}, { start: 0, end: absurd }),
        fakeAnswer("msg_5", "time", { time: { created: absurd, completed: absurd } }),
      ];
      const { app, server, status } = await follow((fake) => {
        fake.sessions.push(fakeSession("ses_2", { time: { created: absurd, updated: absurd } }));
        fake.messages.ses_1 = messages;
      });

      expect((await status()).sessions).toEqual({ total: 2, synced: 2, unreadable: 0 });
      expect((await app.sessions()).items.map(({ title }) => title)).toEqual(["ses_1", "ses_2"]);
      for (const by of ["day", "tool", "model"]) {
        const { totals } = await app.stats({ by, tz: "America/Los_Angeles" });
        expect(totals).toMatchObject({ calls: 3, toolCalls: 5, cost: 0.03, tokens: { input: 30 } });
      }
      const notes = (await server.messages("ses_1")).map(({ parts }) => parts[1]?.title);
      const leftOut = "Impossible usage, left out of all figures";
      expect(notes).toEqual([undefined, leftOut, leftOut, undefined, undefined]);

      const file = Buffer.from(JSON.stringify({ info: fakeSession("ses_1"), messages }));
      await uploadShare(app, file, { draft: false });
      expect((await listShares(app, { limit: 10 })).items).toHaveLength(1);
    },
  );

  test("events of the wrong shape are passed over, and a request of one shows as unreadable", async () => {
    const { fake, app, server } = await follow();
    const { stream } = fake;
    for (const id of [undefined, null, 7, { a: 1 }, "x".repeat(5000)]) {
      stream.write(frameOf("session.deleted", { info: { id } }));
      stream.write(frameOf("session.status", { sessionID: id, status: { type: "busy" } }));
      stream.write(frameOf("permission.replied", { sessionID: "ses_1", requestID: id, reply: "once" }));
      stream.write(frameOf("command.executed", { sessionID: "ses_1", messageID: id, name: [] }));
    }
    stream.write("data: null\n\ndata: 7\n\ndata: []\n\n");
    const request = { id: "per_1", sessionID: "ses_1", permission: { a: 1 }, patterns: ["ls"], metadata: {} };
    fake.faults["/permission"] = (response) => response.end(JSON.stringify([request]));
    fake.faults["/session/status"] = (response) => response.end('{"ses_1":{"type":"busy"}}');
    stream.write(frameOf("permission.asked", request));

    await expect
      .poll(app.inbox)
      .toMatchObject([{ kind: "unreadable", summary: expect.stringContaining("ls") }]);
    requestSchema.parse((await app.inbox())[0]);
    expect(fake.stream).toBe(stream);
    await server.reaches("live");
  });

  test("a flood behind a request that hangs ends the connection, and the next one is followed", async () => {
    const { fake, status } = await follow();
    const { stream } = fake;
    fake.faults["/agent"] = (response) => stream.on("close", () => response.destroy());
    stream.write(
      frameOf("permission.asked", {
        id: "per_1",
        sessionID: "ses_1",
        permission: "bash",
        patterns: [],
        metadata: {},
      }),
    );
    pour(
      stream,
      repeated(() => frameOf("server.heartbeat")),
    );
    await expect
      .poll(status)
      .toMatchObject({ state: "error", problem: expect.stringContaining("faster than") });
    await expect.poll(status).toMatchObject({ state: "live" });
  });

  test("a transcript that is too large for one answer is read in several, and one without an end is unreadable", async () => {
    const padding = "x".repeat(2 ** 20);
    const { server, status } = await follow((fake) => {
      fake.messages.ses_1 = [...repeated((index) => fakeAnswer(`msg_${index}`, "ok", { padding }), 50)];
      fake.sessions.push(fakeSession("ses_2"));
      fake.faults["/session/ses_2/message"] = (response) =>
        response.setHeader("x-next-cursor", "again").end("[]");
    });
    expect(await server.messages("ses_1")).toHaveLength(50);
    expect((await status()).sessions).toEqual({ total: 2, synced: 1, unreadable: 1 });
    expect((await server.session("ses_2")).problem).toContain("does not know");
  });
});

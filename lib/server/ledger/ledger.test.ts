import * as fc from "fast-check";
import { beforeEach, expect, test, vi } from "vitest";
import { addIdleServer, archive, call, remoteSession } from "@/lib/testing/made-up-sessions";
import { onEachEngine, openApp, suiteScratch, type TestApp } from "@/lib/testing/runtime";
import { getSession } from "../sessions/read-sessions";
import { listCostliest } from "../stats/read-costliest";

const noon = Date.UTC(2027, 0, 15, 12);
const day = 86_400_000;

onEachEngine("the ledger", (engine) => {
  const scratch = suiteScratch();
  let app: TestApp;
  let server: string;
  let otherServer: string;
  const totals = async (query?) => (await app.stats(query)).totals;

  beforeEach(async () => {
    await app?.close();
    app = await openApp(scratch, engine);
    server = await addIdleServer(app);
    otherServer = await addIdleServer(app);
  });

  test("keeps the five token kinds apart", async () => {
    await archive(app, server, remoteSession("a"), [call("m", noon, 1, { tools: ["shell", "read"] })]);
    const tokens = { input: 100, output: 20, reasoning: 30, cacheRead: 5000, cacheWrite: 50 };
    expect(await totals()).toMatchObject({ cost: 1, calls: 1, toolCalls: 2, tokens });
    expect((await app.stats({ by: "tool" })).rows).toMatchObject([
      { key: "bash", cost: 0.5, toolCalls: 1 },
      { key: "read", cost: 0.5, toolCalls: 1 },
    ]);
  });

  test("counts history copied by forks once, even without the original", async () => {
    const copy = (id) => call(id, noon, 1, { tools: ["shell"] });
    await archive(app, server, remoteSession("fork 1", { createdAt: noon + 5 }), [
      copy("x"),
      call("y", noon + 9, 0.1),
    ]);
    await archive(app, server, remoteSession("fork 2", { createdAt: noon + 5 }), [copy("z")]);
    expect(await totals()).toMatchObject({ cost: 1.1, calls: 2, toolCalls: 1 });
    await archive(app, server, remoteSession("original"), [copy("m")]);
    expect(await totals()).toMatchObject({ cost: 1.1, calls: 2, toolCalls: 1 });
  });

  test("counts an imported session once, and two real calls that agree twice", async () => {
    await archive(app, server, remoteSession("a"), [call("m", noon, 1)]);
    await archive(app, otherServer, remoteSession("a"), [call("m", noon, 1)]);
    expect((await totals()).cost).toBe(1);
    await archive(app, server, remoteSession("b"), [call("n", noon, 1)]);
    expect((await totals()).cost).toBe(2);
  });

  test("is not lowered by a message that the server dropped", async () => {
    await archive(app, server, remoteSession("a"), [call("m", noon, 1), call("n", noon + 1, 2)]);
    const id = await archive(app, server, remoteSession("a"), [call("m", noon, 1)]);
    expect([(await totals()).cost, (await getSession(app, id)).cost]).toEqual([3, 3]);
  });

  test("rolls subagents up into their root and counts them once", async () => {
    const root = await archive(app, server, remoteSession("root"), [call("a", noon, 1)]);
    await archive(app, server, remoteSession("child", { parentId: "root" }), [call("b", noon + 1, 2)]);
    await archive(app, server, remoteSession("grandchild", { parentId: "child" }), [call("c", noon + 2, 3)]);
    expect(await getSession(app, root)).toMatchObject({ cost: 1, costWithSubagents: 6 });
    expect((await totals()).cost).toBe(6);
  });

  test("puts usage on the day of the call, in the zone asked for", async () => {
    await archive(app, server, remoteSession("a"), [call("m", noon - 7 * day, 5), call("n", noon, 0.02)]);
    expect((await totals({ from: "2027-01-15", to: "2027-01-15" })).cost).toBe(0.02);
    expect((await totals({ from: "0001-01-01", to: "9999-12-31" })).cost).toBe(5.02);
    const { rows } = await app.stats({ by: "day", tz: "Pacific/Chatham" });
    expect(rows.map(({ key, cost }) => [key, cost])).toEqual([
      ["2027-01-09", 5],
      ["2027-01-16", 0.02],
    ]);
  });

  test("does not drift over many small amounts", async () => {
    await archive(
      app,
      server,
      remoteSession("a"),
      Array.from({ length: 1200 }, (_, index) => call(`m${index}`, noon + index, 0.1)),
    );
    expect((await totals()).cost).toBe(120);
  });

  test("gives a session that went on after an upgrade one count, and its shared past to the server added first", async () => {
    await app.db
      .updateTable("servers")
      .set((eb) => ({ createdAt: eb("createdAt", "+", 1) }))
      .where("id", "=", otherServer)
      .execute();
    const id = await archive(app, otherServer, remoteSession("a", { updatedAt: 9 }), [
      call("m", noon, 1),
      call("n", noon + 1, 2),
    ]);
    await archive(app, server, remoteSession("a"), [call("m", noon, 1)]);
    const { rows, totals } = await app.stats({ by: "server", sessions: "true" });
    expect(rows).toMatchObject([
      { key: otherServer, cost: 2 },
      { key: server, cost: 1 },
    ]);
    expect(totals.sessions).toMatchObject({ count: 1, cost: { mean: 3 } });
    expect((await listCostliest(app, { tz: "UTC", limit: 9 })).items).toMatchObject([
      { session: { id }, cost: 3 },
    ]);
  });

  test("counts a turn once that was forked and then reverted, and keeps one twin's overhead when the other goes on", async () => {
    const tokens = { input: 250, output: 45, reasoning: 60, cacheRead: 10_000, cacheWrite: 100 };
    const total = { cost: 3.5, tokens, countsCopies: true };
    await archive(app, server, remoteSession("a", { total, updatedAt: noon + 9 }), [call("m", noon, 1)]);
    await archive(app, server, remoteSession("fork", { forkOf: "a", createdAt: noon + 5 }), [
      call("x", noon, 1),
      call("y", noon + 1, 2),
    ]);
    expect(await totals()).toMatchObject({ cost: 3.5, calls: 2 });
    await archive(app, otherServer, remoteSession("a"), [
      call("m", noon, 1),
      call("n", noon + 1, 2),
      call("later", noon + 7, 4),
    ]);
    expect(await totals()).toMatchObject({ cost: 7.5, calls: 3 });
  });

  test("leaves spend with the session that it saw begin, when that is imported to an older server", async () => {
    const createdAt = Date.now();
    await archive(app, otherServer, remoteSession("a", { createdAt }), [call("m", createdAt, 9)]);
    vi.setSystemTime(createdAt + 120_000);
    await archive(app, server, remoteSession("a", { createdAt, directory: "/tmp/scratch" }), [
      call("m", createdAt, 9),
    ]).finally(vi.useRealTimers);
    expect((await app.stats({ by: "project" })).rows).toMatchObject([{ label: "shop", cost: 9 }]);
  });

  test("takes all of a session's past along to another project", async () => {
    await archive(app, server, remoteSession("a"), [call("m", noon, 1, { tools: ["read"] })]);
    await archive(app, server, remoteSession("a", { directory: "/code/new" }), [call("n", noon + 1, 2)]);
    expect((await app.stats({ by: "project" })).rows).toMatchObject([
      { label: "new", cost: 3, toolCalls: 1 },
    ]);
  });

  test("ends up the same in any order and with any repetition", async () => {
    const calls = [0, 1, 2].map((index) =>
      call(`m${index}`, noon + index * day, 1 + index, { tools: ["shell", "edit", "read"].slice(index) }),
    );
    const copies = (prefix, count) =>
      calls.slice(0, count).map((each) => ({ ...each, id: prefix + each.id }));
    const tokens = { input: 400, output: 80, reasoning: 90, cacheRead: 15_000, cacheWrite: 150 };
    const fork = { createdAt: noon + 9 * day };
    const sightings = [
      () =>
        archive(app, server, remoteSession("b"), [
          { ...call("t", noon + 3, 1, { tools: ["read"] }), time: { created: noon + 3 } },
        ]),
      () => archive(app, otherServer, remoteSession("b"), [call("t", noon + 3, 1, { tools: ["read"] })]),
      () =>
        archive(
          app,
          server,
          remoteSession("reverted", {
            updatedAt: noon + 99,
            total: { cost: 2.25, tokens, countsCopies: true },
          }),
        ),
      () =>
        archive(app, otherServer, remoteSession("its fork", { ...fork, forkOf: "reverted" }), [
          call("r", noon + 4, 2),
        ]),
      () => archive(app, server, remoteSession("free"), [call("u", noon + 7, 0, { tools: ["read"] })]),
      () => archive(app, server, remoteSession("a"), calls.slice(0, 2)),
      () => archive(app, server, remoteSession("a"), calls),
      () =>
        archive(
          app,
          otherServer,
          remoteSession("a", { total: { cost: 6.5, tokens, countsCopies: true } }),
          calls,
        ),
      () => archive(app, server, remoteSession("fork", fork), copies("f", 3)),
      () => archive(app, otherServer, remoteSession("other fork", fork), copies("g", 1)),
      () => archive(app, server, remoteSession("lookalike"), copies("h", 1)),
    ];
    async function outcomeOf(order) {
      for (const table of ["ledger", "rollups", "messages", "blocks", "sessions"])
        await app.db.deleteFrom(table).execute();
      for (const index of order) await sightings[index]();
      const read = async (table) =>
        (await app.db.selectFrom(table).selectAll().execute()).map((row) => JSON.stringify(row)).sort();
      return [await read("ledger"), await read("rollups")];
    }

    const all = [...sightings.keys()];
    const expected = await outcomeOf(all);
    expect(await totals()).toMatchObject({ cost: 10.75, calls: 7, toolCalls: 11 });
    const order = fc
      .array(fc.constantFrom(...all), { maxLength: 4 })
      .chain((extra) => fc.shuffledSubarray([...all, ...extra], { minLength: all.length + extra.length }));
    await fc.assert(
      fc.property(order, async (each) => {
        expect(await outcomeOf(each)).toEqual(expected);
      }),
      { numRuns: 30 },
    );
  });
});

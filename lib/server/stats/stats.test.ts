import { text } from "node:stream/consumers";
import { beforeEach, expect, test } from "vitest";
import { groupings } from "@/lib/contracts/groupings";
import { enrol } from "@/lib/testing/enrol";
import { addIdleServer, archive, call, remoteSession } from "@/lib/testing/made-up-sessions";
import { member, onEachEngine, openApp, suiteScratch, type TestApp, viewer } from "@/lib/testing/runtime";
import { exportCostliest, exportStats } from "./export-stats";
import { listPrices, setPrice } from "./prices";
import { listCostliest } from "./read-costliest";
import { readStats } from "./read-stats";

const noon = Date.UTC(2027, 0, 15, 12);
const always = { tz: "UTC" };

onEachEngine("stats", (engine) => {
  const scratch = suiteScratch();
  let app: TestApp;
  let server: string;

  beforeEach(async () => {
    await app?.close();
    app = await openApp(scratch, engine);
    server = await addIdleServer(app);
  });

  test("tokens without a recorded cost get an estimate from an admin's price, apart from the cost", async () => {
    await archive(app, server, remoteSession("a"), [
      call("paid", noon, 1),
      call("free", noon + 1, 0, { tools: ["read"] }),
      call("other", noon + 2, 0, { model: "m2" }),
    ]);
    const change = { model: "p/m1", price: { input: 3, output: 15, cacheRead: 0.0375, cacheWrite: 4 } };
    await expect(setPrice(app.as(member), change)).rejects.toMatchObject({ code: "forbidden" });
    await setPrice(app, change);

    // 100 in, 20 out and 30 of reasoning, 5,000 read and 50 written.
    const estimatedCost = 0.0014375;
    for (const by of groupings) {
      const { totals, rows } = await app.stats({ by });
      expect(totals, by).toMatchObject({ cost: 1, unpricedTokens: 10_400, estimatedCost });
      expect(rows[0].estimatedCost, by).toBe(estimatedCost);
    }
    expect((await listPrices(app, { limit: 9 })).items).toEqual([
      { ...change, unpricedTokens: 5200, estimatedCost },
      { model: "p/m2", price: null, unpricedTokens: 5200, estimatedCost: 0 },
    ]);
    await setPrice(app, { ...change, price: null });
    expect((await app.stats()).totals.estimatedCost).toBe(0);
  });

  test("a personal server's usage is its owner's, and tells others no title, project or server name", async () => {
    const owner = await enrol(app, "admin", "Owner");
    const personal = await addIdleServer(app, { kind: "personal", ownerId: owner.actor.id, localKey: null });
    await archive(app, personal, remoteSession("a", { title: "job-hunt", directory: "/home/dev/job-hunt" }), [
      call("m", noon, 2),
    ]);
    await archive(app, server, remoteSession("b"), [call("n", noon + 1, 1)]);
    const outsider = app.as(viewer);
    const read = (query, context = outsider) => readStats(context, { by: "day", ...always, ...query });

    expect((await read({ by: "person" })).rows).toMatchObject([
      { label: "Owner", cost: 2 },
      { label: "Unattributed", cost: 1 },
    ]);
    expect((await read({ person: owner.actor.id })).totals.cost).toBe(2);
    for (const by of ["project", "server"]) {
      expect((await read({ by })).rows[0]).toMatchObject({ key: "private", cost: 2 });
      expect((await read({ [by]: "private" })).totals.cost).toBe(2);
      const [{ key }] = (await read({ by }, owner)).rows;
      expect((await read({ [by]: key })).rows).toEqual([]);
    }
    expect((await listCostliest(outsider, { ...always, limit: 9 })).items).toMatchObject([
      { session: null, cost: 2 },
      { session: { title: "b" } },
    ]);
    const exports = [
      exportCostliest(outsider, { ...always, format: "json" }),
      exportStats(outsider, { ...always, by: "project", split: "server", format: "json" }),
    ];
    for (const exported of exports)
      expect(await text(await exported)).not.toMatch(new RegExp(`job-hunt|${personal}`));
  });

  test("one call gives several groupings", async () => {
    await archive(app, server, remoteSession("a"), [call("m", noon, 1, { tools: ["read"] })]);
    const rowsBy = async (by) => (await app.stats({ by })).rows;
    expect((await app.stats({ also: "tool,week" })).also).toEqual({
      tool: await rowsBy("tool"),
      week: await rowsBy("week"),
    });
  });

  test("names stay text in an export and in a filter", async () => {
    const [tool, model] = ["=cmd|' /C calc'!A0", "o'm%1"];
    await archive(app, server, remoteSession("a", { title: "@SUM(1,2)" }), [
      call("m", noon, 0.000000001, { tools: [tool], model }),
    ]);
    const csv = async (exported) => (await text(await exported)).split("\n")[1];
    expect(await csv(exportStats(app, { ...always, by: "tool", format: "csv" }))).toContain(
      `"'${tool}",1e-9,`,
    );
    expect(await csv(exportCostliest(app, { ...always, format: "csv" }))).toContain(`"'@SUM(1,2)","shop",`);
    expect((await app.stats({ tool, model: `p/${model}`, provider: "p" })).totals.toolCalls).toBe(1);
    expect((await app.stats({ provider: "%" })).rows).toEqual([]);
  });
});

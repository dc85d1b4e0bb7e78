import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { beforeAll, describe, expect, test } from "vitest";
import { seedHistory, startOnHistory } from "@/lib/demo/history/seed-history";
import { databaseIn } from "@/lib/demo/offline-home";
import { startModel, withAgents } from "@/lib/testing/agents";
import { startFakeServer } from "@/lib/testing/faulty-network";
import { onEachEngine, openApp, suiteScratch } from "@/lib/testing/runtime";
import { listProjects } from "../projects/list-projects";
import { addServer } from "../servers/manage-servers";
import { getServer } from "../servers/read-servers";

describe("a history of 30 projects, on opencode 1 and upgraded to 2", () => {
  const scratch = suiteScratch();
  const servers = {};
  const mcpStarted = (dialect) => join(scratch.root, `mcp-started-${dialect}`);
  let expected: Record<string, number>;

  beforeAll(async () => {
    const model = await startModel(scratch);
    const homes = { 1: scratch.directory(), 2: scratch.directory() };
    await seedHistory(homes[1], model.baseUrl, { sessions: 150, projects: 30, longest: 450, seed: 7 });
    cpSync(join(homes[1], "data"), join(homes[2], "data"), { recursive: true });

    const source = new DatabaseSync(databaseIn(homes[1]));
    const one = (query) => Object.values(source.prepare(query).get())[0];
    expected = {
      cost: one("select sum(cost) from session"),
      output: one("select sum(tokens_output) from session"),
      calls: one("select count(*) from message where data ->> 'role' = 'assistant'"),
      toolCalls: one("select count(*) from part where data ->> 'type' = 'tool'"),
      roots: one("select count(*) from session where parent_id is null"),
      projects: one("select count(distinct project_id) from session"),
    };
    source.close();

    for (const dialect of [1, 2]) {
      const stub = { type: "local", command: ["touch", mcpStarted(dialect)] };
      const mcp = dialect === 1 ? { stub } : { servers: { stub } };
      servers[dialect] = await withAgents(
        scratch,
        model,
        await startOnHistory(dialect, homes[dialect], model.baseUrl, () => ({ mcp })),
      );
    }
  });

  async function follow(app, dialect) {
    const { id } = await addServer(app, { name: `opencode ${dialect}`, ...servers[dialect].connection });
    await app.on(id).reaches("live");
    return id;
  }

  async function expectExactTotals(app) {
    const { cost, calls, toolCalls, tokens } = (await app.stats()).totals;
    expect([calls, toolCalls, tokens.output]).toEqual([expected.calls, expected.toolCalls, expected.output]);
    expect(cost).toBeCloseTo(expected.cost, 6);
  }

  onEachEngine("synced", (engine) => {
    test.each([
      [1, 2],
      [2, 1],
    ])("from %i and then %i, it is listed for each and counted once", async (first, second) => {
      const app = await openApp(scratch, engine);
      await follow(app, first);
      await expectExactTotals(app);
      await follow(app, second);
      await expectExactTotals(app);
      expect((await app.sessions({ limit: 500 })).items).toHaveLength(2 * expected.roots);
      expect((await listProjects(app, { limit: 500 })).items).toHaveLength(expected.projects);
      await app.close();
    });

    test("a first sync that is interrupted carries on to the same totals", async () => {
      const interrupted = await openApp(scratch, engine);
      const { id } = await addServer(interrupted, { name: "opencode 1", ...servers[1].connection });
      await new Promise((resolve) => interrupted.bus.subscribe(({ type }) => type === "usage" && resolve()));
      await interrupted.close();

      const app = await openApp(scratch, interrupted.database);
      expect((await app.stats()).totals.calls).toBeLessThan(expected.calls);
      await app.fleet.reload();
      await app.on(id).reaches("live");
      await expectExactTotals(app);
      await app.close();
    });
  });

  test("a server with an unknown shape shows an error, the rest work, and totals say that they are incomplete", async () => {
    const url = await startFakeServer(scratch, (request, response) => {
      if (request.url === "/global/event") {
        return response
          .setHeader("content-type", "text/event-stream")
          .write('data: {"payload":{"type":"server.connected"}}\n\n');
      }
      const body = request.url === "/global/health" ? { healthy: true, version: "1.99.0" } : { sessions: [] };
      response.setHeader("content-type", "application/json").end(JSON.stringify(body));
    });
    const app = await openApp(scratch, "sqlite");
    const odd = await addServer(app, { name: "Odd", url, username: "opencode", password: "" });
    const ids = [await follow(app, 1), await follow(app, 2)];
    expect((await Promise.all(ids.map((id) => getServer(app, id)))).map(({ version }) => version)).toEqual([
      "1.19.5",
      "2.2.5",
    ]);
    await expect
      .poll(() => getServer(app, odd.id))
      .toMatchObject({ state: "error", problem: expect.stringContaining("does not know") });
    await expect.poll(async () => (await app.stats()).incomplete).toEqual(["Odd has an error."]);
    await app.close();
  });

  test.each([1, 2])("syncing opencode %i starts no MCP server, where a prompt does", async (dialect) => {
    await follow(await openApp(scratch, "sqlite"), dialect);
    expect(existsSync(mcpStarted(dialect))).toBe(false);
    await servers[dialect].run([{ text: "Hello." }]);
    await expect.poll(() => existsSync(mcpStarted(dialect))).toBe(true);
  });
});

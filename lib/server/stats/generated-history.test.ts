import { cpSync } from "node:fs";
import { basename, join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import * as fc from "fast-check";
import { beforeAll, beforeEach, describe, expect, test } from "vitest";
import { facets, groupings } from "@/lib/contracts/groupings";
import { costliestQuerySchema } from "@/lib/contracts/usage";
import { seedHistory, startOnHistory } from "@/lib/demo/history/seed-history";
import { databaseIn } from "@/lib/demo/offline-home";
import { startModel, withAgents } from "@/lib/testing/agents";
import { runCommand } from "@/lib/testing/run-command";
import { onEachEngine, openApp, suiteScratch, type TestApp } from "@/lib/testing/runtime";
import { addServer } from "../servers/manage-servers";
import { listCostliest } from "./read-costliest";

// The expected figures come straight from opencode's own tables, with none of Wheelhouse's code.

function readCalls(file) {
  const source = new DatabaseSync(file);
  const all = (query) => source.prepare(query).all();
  const sessions = new Map(all("select * from session").map((row) => [row.id, row]));
  const tools = new Map(
    all("select * from part where data ->> 'type' = 'tool'").map((row) => [
      row.message_id,
      JSON.parse(row.data),
    ]),
  );
  const calls = all("select * from message where data ->> 'role' = 'assistant'").map((row) => {
    const session = sessions.get(row.session_id);
    return {
      ...JSON.parse(row.data),
      root: sessions.get(session.parent_id ?? session.id),
      part: tools.get(row.id),
    };
  });
  source.close();
  return calls;
}

function labelsOf({ time, providerID, modelID, agent, root, part }, format) {
  const day = format.format(time.created);
  const monday = new Date(day);
  while (monday.getUTCDay() !== 1) monday.setUTCDate(monday.getUTCDate() - 1);
  const [week, month] = [monday.toJSON().slice(0, 10), day.slice(0, 7)];
  const place = { project: basename(root.directory), server: "Box", person: "Unattributed" };
  return {
    day,
    week,
    month,
    model: `${providerID}/${modelID}`,
    provider: providerID,
    agent,
    tool: part?.tool,
    ...place,
  };
}

const sum = (items, read) => items.reduce((total, item) => total + Number(read(item)), 0);
const microDollars = (calls) => sum(calls, ({ cost }) => Math.round(cost * 1e6));
const tokensIn = (calls) =>
  sum(calls, ({ tokens: t }) => t.input + t.output + t.reasoning + t.cache.read + t.cache.write);

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) groups.get(keyOf(item))?.push(item) ?? groups.set(keyOf(item), [item]);
  return groups;
}

function average(values) {
  const [sorted, half] = [values.toSorted((a, b) => a - b), values.length >> 1];
  const median = values.length % 2 ? sorted[half] : (sorted[half - 1] + sorted[half]) / 2;
  return {
    mean: expect.closeTo(sum(values, Number) / values.length || 0, 6),
    median: expect.closeTo(median || 0, 6),
  };
}

function figuresOf(calls, byTool) {
  const sessions = [...groupBy(calls, ({ root }) => root).values()];
  return {
    cost: microDollars(calls) / 1e6,
    estimatedCost: 0,
    unpricedTokens: tokensIn(calls.filter(({ cost }) => cost === 0)),
    calls: byTool ? 0 : calls.length,
    errors: byTool ? 0 : sum(calls, ({ error }) => Boolean(error)),
    toolCalls: sum(calls, ({ part }) => Boolean(part)),
    toolErrors: sum(calls, ({ part }) => part?.state.status === "error"),
    toolMs: sum(calls, ({ part }) => (part ? part.state.time.end - part.state.time.start : 0)),
    tokens: {
      input: sum(calls, ({ tokens }) => tokens.input),
      output: sum(calls, ({ tokens }) => tokens.output),
      reasoning: sum(calls, ({ tokens }) => tokens.reasoning),
      cacheRead: sum(calls, ({ tokens }) => tokens.cache.read),
      cacheWrite: sum(calls, ({ tokens }) => tokens.cache.write),
    },
    sessions: {
      count: sessions.length,
      cost: average(sessions.map((own) => microDollars(own) / 1e6)),
      tokens: average(sessions.map(tokensIn)),
    },
  };
}

describe("a generated history", () => {
  const scratch = suiteScratch();
  const servers = {};
  let calls: object[];

  beforeAll(async () => {
    const model = await startModel(scratch);
    const homes = { 1: scratch.directory(), 2: scratch.directory() };
    await seedHistory(homes[1], model.baseUrl, { sessions: 120, projects: 4, seed: 11 });
    cpSync(join(homes[1], "data"), join(homes[2], "data"), { recursive: true });
    calls = readCalls(databaseIn(homes[1]));
    for (const dialect of [1, 2])
      servers[dialect] = await withAgents(
        scratch,
        model,
        await startOnHistory(dialect, homes[dialect], model.baseUrl),
      );
  });

  onEachEngine("synced", (engine) => {
    describe.each([1, 2])("from opencode %i", (dialect) => {
      let app: TestApp;
      beforeEach(async () => {
        if (app) return;
        app = await openApp(scratch, engine);
        await app
          .on((await addServer(app, { name: "Box", ...servers[dialect].connection })).id)
          .reaches("live");
      });

      /** `like` is a call whose labels the filters take. */
      async function expectExact({ by, split, tz = "UTC", filtered = [], like = 0, from, to }) {
        const format = new Intl.DateTimeFormat("en-CA", { timeZone: tz });
        const labelled = calls.map((call) => ({ ...call, labels: labelsOf(call, format) }));
        const wanted = labelled.filter(({ part }) => part).at(like).labels;
        const filter = { tz, from, to };
        for (const facet of filtered)
          filter[facet] = (await app.stats({ by: facet })).rows.find(
            ({ label }) => label === wanted[facet],
          ).key;
        const chosen = labelled.filter(
          ({ labels }) =>
            labels.day >= (from ?? "") &&
            labels.day <= (to ?? "9") &&
            filtered.every((facet) => labels[facet] === wanted[facet]),
        );
        const byTool = [by, split, ...filtered].includes("tool");
        const groups = groupBy(
          chosen.filter(({ part }) => part || !byTool),
          ({ labels }) => `${labels[by]} ${labels[split]}`,
        );

        const { rows, totals } = await app.stats({ ...filter, by, split, sessions: "true" });
        expect(totals).toEqual(figuresOf(chosen, filtered.includes("tool")));
        expect(rows).toHaveLength(groups.size);
        for (const { key: _key, label, split: part, ...figures } of rows)
          expect(figures).toEqual(figuresOf(groups.get(`${label} ${part?.label}`), byTool));

        const costs = [...groupBy(chosen, ({ root }) => root).values()].map((own) => microDollars(own) / 1e6);
        const { items } = await listCostliest(app, costliestQuerySchema.parse(filter));
        expect(items.map(({ cost }) => cost)).toEqual(costs.sort((a, b) => b - a).slice(0, 10));
      }

      test("every grouping is exact, for any range, zone, split and filters", async () => {
        const day = fc.option(
          fc
            .integer({ min: -2, max: 95 })
            .map((ago) => new Date(Date.now() - ago * 86_400_000).toJSON().slice(0, 10)),
          { nil: undefined },
        );
        const query = fc.record({
          by: fc.constantFrom(...groupings),
          split: fc.option(fc.constantFrom(...facets), { nil: undefined, freq: 2 }),
          tz: fc.constantFrom(
            "Asia/Kathmandu",
            "Pacific/Chatham",
            "Australia/Lord_Howe",
            "America/St_Johns",
            "Europe/Paris",
            "Pacific/Pago_Pago",
          ),
          filtered: fc.subarray([...facets], { maxLength: 2 }),
          like: fc.nat(1000),
          from: day,
          to: day,
        });
        await fc.assert(
          fc.property(
            query.filter(({ from, to }) => !(from > to)),
            expectExact,
          ),
          { numRuns: 50, examples: groupings.map((by) => [{ by }]) },
        );
      });

      test("all-time totals are those that opencode itself gives", async () => {
        const { totals } = await app.stats();
        const { cost, tokens, calls: steps } = totals;
        if (dialect === 2) {
          const { cacheRead: read, cacheWrite: write, ...plain } = tokens;
          expect(await servers[2].driver.call("GET", "/api/experimental/session/stats")).toMatchObject({
            cost: expect.closeTo(cost, 6),
            steps,
            tokens: { ...plain, cache: { read, write } },
          });
          return;
        }
        const printed = (await runCommand(servers[1].options, "stats")).replace(/[ █]+/g, " ");
        const short = (count) =>
          count >= 1e6 ? `${(count / 1e6).toFixed(1)}M` : `${(count / 1e3).toFixed(1)}K`;
        const lines = [
          `Total Cost $${cost.toFixed(2)}`,
          `Input ${short(tokens.input)}`,
          `Output ${short(tokens.output)}`,
          `Cache Read ${short(tokens.cacheRead)}`,
          `Cache Write ${short(tokens.cacheWrite)}`,
          ...(await app.stats({ by: "tool" })).rows.map(({ key, toolCalls }) => ` ${key} ${toolCalls} (`),
        ];
        for (const line of lines) expect(printed).toContain(line);
      });
    });
  });
});

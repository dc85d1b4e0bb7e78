import * as fc from "fast-check";
import { beforeAll, describe, expect, inject, test } from "vitest";
import { searchQuerySchema } from "@/lib/contracts/search";
import { newShareSchema } from "@/lib/contracts/shares";
import { writeFiles } from "@/lib/demo/repository";
import { bash, task } from "@/lib/demo/scripted-model";
import { enrol } from "@/lib/testing/enrol";
import { fakeSecrets } from "@/lib/testing/fake-secrets";
import { followedServer } from "@/lib/testing/followed-server";
import { until } from "@/lib/testing/until";
import { shareServer } from "../servers/share-server";
import { createShare, revokeShare } from "../shares/publish";
import { search } from "./search";

describe.each([
  [1, "sqlite"],
  [2, inject("postgresUrl") ? "postgres" : "sqlite"],
])("searching sessions of opencode %i on %s", (dialect, engine) => {
  const world = followedServer(dialect, engine, () =>
    dialect === 1 ? { permission: {} } : { permissions: [] },
  );
  let [admin, member, sessionId] = [];
  const page = (q, more = {}, context = admin) => search(context, searchQuerySchema.parse({ q, ...more }));
  const find = async (...given) => (await page(...given)).items;
  const marked = ({ snippet, highlights }) => highlights.map((range) => snippet.slice(...range));

  beforeAll(async () => {
    admin = await enrol(world.app, "admin");
    member = await enrol(world.app, "member");
    const { agents } = world;
    await writeFiles(agents.project, { "src/pay-rates.ts": `parseInvoiceTotal ${fakeSecrets.openai}\n` });
    const { id } = await agents.run(
      [
        { tools: [bash("cat src/pay-rates.ts")] },
        { tools: [task("Look", agents.promptFor([{ text: "A wombat was here." }]))] },
        { tools: [bash("seq -f 'numbat %g' 300")] },
        { text: "The quick ledger rounds down. 我们修复了单元测试。データベースを移行しました。" },
      ],
      { title: "Quarterly ledger" },
    );
    await until(async () => (await find("rounds", { state: "idle" })).length > 0, "the last answer");
    sessionId = (await world.server.session(id)).id;
    await until(async () => (await find("wombat")).length === 2, "the subagent");
  });

  test.each([
    ["quarterly", "title", "Quarterly"],
    ['"quick ledger"', "answer", "quick ledger"],
    ["roun*", "answer", "rounds"],
    ["parseInvoiceTotal", "bash", "parseInvoiceTotal"],
    ["invoice", "bash", "Invoice"],
    ["src/pay-rates.ts", "bash", "src/pay-rates.ts"],
    ['"numbat 299 numbat 300"', "bash", "numbat 299 numbat 300"],
    ["测", "answer", "测"],
    ["单元测试", "answer", "单元测试"],
    ["移行", "answer", "移行"],
  ])("%s is found in the %s", async (q, where, highlight) => {
    const hits = await find(q);
    expect(hits).toMatchObject([{ sessionId, where }]);
    expect(marked(hits[0])).toEqual([highlight]);
  });

  test("a phrase keeps its order, and a secret is not found", async () => {
    for (const q of ['"ledger quick"', '"299 300"', "测单", fakeSecrets.openai])
      expect(await find(q)).toEqual([]);
  });

  test("a phrase is not found in a message that has only its pairs of words", async () => {
    await world.agents.run([{ text: "Red fox runs, a fox sleeps." }]);
    await until(async () => (await find('"red fox runs"')).length > 0, "the answer");
    expect(await find('"red fox sleeps"')).toEqual([]);
  });

  test("filters narrow, and pages reach every hit, titles first", async () => {
    const first = await page("ledger", { limit: 1 });
    const second = await page("ledger", { limit: 1, cursor: first.nextCursor });
    expect([first, second]).toMatchObject([
      { items: [{ where: "title" }] },
      { items: [{ where: "answer" }], nextCursor: null },
    ]);
    for (const filter of [
      { tool: "bash" },
      { agent: "build" },
      { state: "idle" },
      { server: world.serverId },
      { session: sessionId },
      { from: "2020-01-01" },
    ])
      expect(await find("invoice", filter), JSON.stringify(filter)).toHaveLength(1);
    for (const filter of [
      { tool: "read" },
      { model: "a/b" },
      { state: "failed" },
      { project: "other" },
      { person: member.actor.id },
      { to: "2020-01-01" },
    ])
      expect(await find("invoice", filter), JSON.stringify(filter)).toEqual([]);
  });

  test("no query is a syntax error", async () => {
    const piece = fc.constantFrom(..."\"'*():&|!^-\\%_ \0§测\ud800", "NEAR", "AND", "ledger", "<->");
    await fc.assert(
      fc.property(fc.string({ unit: piece, maxLength: 12 }), async (q) => {
        for (const { snippet } of await find(q)) expect(snippet).toMatch(/ledger|测/);
      }),
    );
  });

  test("someone who does not see the server finds only what a share shows them, until it is revoked", async () => {
    await shareServer(admin, world.serverId, {
      everyone: "nothing",
      people: [{ id: admin.actor.id, mayAct: true }],
    });
    expect(await find("ledger", {}, member)).toEqual([]);
    const { id } = await createShare(admin, newShareSchema.parse({ sessionId, masks: ["rounds"] }));
    expect(await find("quick", {}, member)).toMatchObject([{ shareId: id, sessionId: null }]);
    expect(await find("rounds", {}, member)).toEqual([]);
    await revokeShare(admin, id);
    expect(await find("quick", {}, member)).toEqual([]);
  });
});

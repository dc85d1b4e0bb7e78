import { copyFileSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { seedHistory, startOnHistory } from "@/lib/demo/history/seed-history";
import { bash } from "@/lib/demo/scripted-model";
import { startModel, withAgents } from "@/lib/testing/agents";
import { startDatabase } from "@/lib/testing/postgres";
import { launchWheelhouse, startWheelhouse } from "@/lib/testing/wheelhouse-process";
import { expect, firstAdmin, startTeam, test } from "./fixtures";

async function startWithHistory(scratch, page) {
  const [model, home] = [await startModel(scratch), scratch.directory("home")];
  await seedHistory(home, model.baseUrl, { sessions: 30, longest: 250, seed: 11 });
  return startTeam(
    scratch,
    page,
    1,
    await withAgents(scratch, model, await startOnHistory(1, home, model.baseUrl)),
  );
}

async function run(scratch, args: string[], options = {}) {
  const { exited, output } = await launchWheelhouse(scratch, { ...options, args });
  return [await exited, output()];
}

test("a backup made while serving restores to the same stats, shares, search and audit log, on either engine", async ({
  page,
  scratch,
}) => {
  const { wheelhouse, agents } = await startWithHistory(scratch, page);
  await agents.run([{ tools: [bash("echo 单元测试")] }, { text: "Done." }]);
  await expect.poll(async () => (await wheelhouse.api("/inbox")).items).toHaveLength(1);
  const [request] = (await wheelhouse.api("/inbox")).items;
  await wheelhouse.api(`/inbox/${request.id}/decision`, "POST", { decision: "always" });
  await expect
    .poll(async () => (await wheelhouse.api(`/search?q=Done&state=idle&session=${request.sessionId}`)).items)
    .toHaveLength(1);
  await expect
    .poll(async () => (await wheelhouse.api(`/sessions/${request.sessionId}/messages`)).items.at(-1).finished)
    .toBe(true);
  const share = await wheelhouse.api("/shares", "POST", { sessionId: request.sessionId });
  await wheelhouse.api(`/shares/${share.id}/comments`, "POST", { body: "Looks right." });

  const paths = [
    "/stats?by=day&also=tool,model,project",
    "/audit?limit=500",
    "/sessions?limit=500",
    "/history",
    "/grants",
    "/people",
    "/search?q=test&limit=100",
    "/search?q=测试",
    "/shares",
    ...["", "/messages", "/comments"].map((rest) => `/shares/${share.id}${rest}`),
  ];
  async function readAll({ api, url }) {
    await expect.poll(async () => (await api("/servers")).items[0].state).toBe("live");
    return JSON.parse(JSON.stringify(await Promise.all(paths.map((path) => api(path)))).replaceAll(url, ""));
  }
  const before = await readAll(wheelhouse);
  const [first, second, cut] = ["first", "second", "cut"].map((name) =>
    join(scratch.directory(), `${name}.gz`),
  );
  expect(await run(scratch, ["backup", first], { dataDir: wheelhouse.dataDir })).toEqual([
    0,
    expect.stringContaining("Wrote"),
  ]);
  expect(statSync(first).mode & 0o777).toBe(0o600);
  expect(await run(scratch, ["restore", first], { dataDir: wheelhouse.dataDir })).toEqual([
    1,
    expect.stringContaining("not empty"),
  ]);
  await wheelhouse.stop();

  const keyFile = join(wheelhouse.dataDir, "secret.key");
  const env = {
    DATABASE_URL: await startDatabase(scratch),
    WHEELHOUSE_SECRET: readFileSync(keyFile, "utf8"),
  };
  expect(await run(scratch, ["restore", first], { env: { ...env, WHEELHOUSE_SECRET: undefined } })).toEqual([
    1,
    expect.stringContaining("another key"),
  ]);
  writeFileSync(cut, readFileSync(first).subarray(0, -5000));
  expect(await run(scratch, ["restore", cut], { env })).toEqual([1, expect.stringContaining("not a whole")]);
  expect(await run(scratch, ["restore", first], { env })).toEqual([0, expect.stringContaining("Restored")]);
  const onPostgres = await startWheelhouse(scratch, { env });
  expect(await readAll(onPostgres)).toEqual(before);
  expect(await run(scratch, ["backup", second], { env })).toEqual([0, expect.stringContaining("Wrote")]);

  const dataDir = scratch.directory();
  copyFileSync(keyFile, join(dataDir, "secret.key"));
  expect(await run(scratch, ["restore", second], { dataDir })).toEqual([
    0,
    expect.stringContaining("Restored"),
  ]);
  const backAgain = await startWheelhouse(scratch, { dataDir });
  expect(await readAll(backAgain)).toEqual(before);
  for (const { url } of [onPostgres, backAgain])
    await expect(await page.request.post(`${url}/api/sign-in`, { data: firstAdmin })).toBeOK();
  expect(await run(scratch, ["doctor"], { env, port: onPostgres.port })).toEqual([
    0,
    expect.stringContaining("ok   PostgreSQL"),
  ]);
});

test("retention is off at first, says how much it will erase, and lowers no figure; the doctor names what to fix", async ({
  page,
  scratch,
}) => {
  const { wheelhouse, agents, visit } = await startWithHistory(scratch, page);
  const listed = async () => (await wheelhouse.api("/sessions?limit=500")).items.map(({ id }) => id);
  const all = (await wheelhouse.api("/sessions?limit=500")).items;
  const recent = all.filter(({ updatedAt }) => updatedAt > Date.now() - 30 * 86_400_000).map(({ id }) => id);
  const { totals } = await wheelhouse.api("/stats");
  await visit("/settings/data");
  const select = page.getByRole("combobox", { name: "Keep transcripts" });
  await expect(select).toHaveValue("ever");
  await select.selectOption("30");
  await page.getByRole("button", { name: `Erase ${all.length - recent.length} sessions` }).click();
  await expect.poll(listed).toEqual(recent);
  expect((await wheelhouse.api("/stats")).totals).toEqual(totals);

  const doctor = () => run(scratch, ["doctor"], { dataDir: wheelhouse.dataDir, port: wheelhouse.port });
  expect(await doctor()).toEqual([
    0,
    expect.stringMatching(/ok {3}Server Build box: opencode 1[\s\S]+ok {3}Live stream/),
  ]);
  await agents.stop();
  await wheelhouse.stop();
  expect(await doctor()).toEqual([
    1,
    expect.stringMatching(/FIX {2}Server Build box: Cannot reach[\s\S]+FIX {2}Wheelhouse at .* Start it/),
  ]);
});

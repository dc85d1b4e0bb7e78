import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { seedHistory, startOnHistory } from "@/lib/demo/history/seed-history";
import { preventPluginInstall } from "@/lib/demo/offline-home";
import { writeFiles } from "@/lib/demo/repository";
import { startAgents, startModel } from "@/lib/testing/agents";
import { createDatabase, startPostgres } from "@/lib/testing/postgres";
import { createScratch } from "@/lib/testing/scratch";
import { launchWheelhouse, startWheelhouse } from "@/lib/testing/wheelhouse-process";
import { follow } from "./faults-helpers";
import { expect, test } from "./fixtures";

/** The same place, for a Wheelhouse that gets SIGKILL at this step. */
const dyingAt = (place, step: string, after = 0) => ({
  ...place,
  env: {
    ...place.env,
    NODE_OPTIONS: `--import=${JSON.stringify(resolve("lib/testing/die-at.mjs"))}`,
    DIE_AT: step,
    DIE_AFTER: `${after}`,
  },
});

/** One that a signal has ended has no exit code. */
const expectKilled = async ({ exited }) => expect(await exited).toBeNull();

const untilLive = ({ api }) => expect.poll(async () => (await api("/servers")).items[0].state).toBe("live");

test.describe("with a history", () => {
  let [shared, opencode, postgres] = [];
  test.beforeAll(async () => {
    shared = createScratch();
    const [model, home] = [await startModel(shared), shared.directory("home")];
    await seedHistory(home, model.baseUrl, { sessions: 30, projects: 3, longest: 250, seed: 5 });
    opencode = await startOnHistory(1, home, model.baseUrl);
    shared.defer(opencode.stop);
    postgres = await startPostgres();
    shared.defer(() => postgres?.stop());
  });
  test.afterAll(() => shared.close());

  for (const engine of ["SQLite", "PostgreSQL"]) {
    async function createPlace(scratch) {
      test.skip(engine === "PostgreSQL" && !postgres, "PostgreSQL is not installed");
      const { url, password } = opencode.connection;
      const DATABASE_URL = engine === "SQLite" ? undefined : await createDatabase(postgres.url);
      return {
        dataDir: scratch.directory("data"),
        args: ["--opencode", url],
        env: { DATABASE_URL, OPENCODE_SERVER_PASSWORD: password },
      };
    }

    async function readArchive(wheelhouse) {
      await untilLive(wheelhouse);
      const stats = await wheelhouse.api("/stats?by=day&also=tool,model");
      const sessions = (await wheelhouse.api("/sessions?limit=500")).items;
      const hits = [];
      for (let cursor = ""; cursor !== null;) {
        const page = await wheelhouse.api(`/search?q=test&limit=100${cursor && `&cursor=${cursor}`}`);
        hits.push(...page.items.map(({ snippet }) => JSON.stringify(snippet)));
        cursor = page.nextCursor;
      }
      await wheelhouse.stop();
      return { stats, hits: hits.sort(), sessions: sessions.map(({ title, cost }) => [title, cost]).sort() };
    }

    test(`killed in its migrations and all through a first sync, it ends up as an undisturbed one on ${engine}`, async ({
      scratch,
    }) => {
      const undisturbed = await readArchive(await startWheelhouse(scratch, await createPlace(scratch)));
      expect(undisturbed.hits.length).toBeGreaterThan(20);

      const place = await createPlace(scratch);
      const steps = [
        ["create table requests"],
        ["create table comments"],
        ['insert into "kysely_migration" ', 1],
        ['insert into "searchDocs"'],
        ['insert into "messages"', 3],
        ['insert into "rollups"', 5],
        ['"syncedFingerprint" = ', 5],
      ];
      for (const step of steps) await expectKilled(await launchWheelhouse(scratch, dyingAt(place, ...step)));
      expect(await readArchive(await startWheelhouse(scratch, place))).toEqual(undisturbed);
    });

    test(`killed while sharing, it has the whole share or none on ${engine}`, async ({ scratch }) => {
      const place = await createPlace(scratch);
      let wheelhouse = await startWheelhouse(scratch, place);
      await untilLive(wheelhouse);
      const [{ id: sessionId }] = (await wheelhouse.api("/sessions?sort=cost")).items;
      const { id } = await wheelhouse.api("/shares", "POST", { sessionId });
      const readShares = async () => [
        (await wheelhouse.api("/shares")).items.map((share) => share.id),
        await wheelhouse.api(`/shares/${id}/messages?limit=500`),
        (await wheelhouse.api("/search?q=test&limit=100")).items,
      ];
      const before = await readShares();
      await wheelhouse.stop();

      for (const [path, body, ...step] of [
        ["/shares", { sessionId }, 'insert into "shareMessages"', 1],
        ["/shares", { sessionId }, 'delete from "shareSources"'],
        [`/shares/${id}/update`, { latest: true, draft: false }, 'update "shareMessages"'],
      ]) {
        const doomed = await startWheelhouse(scratch, dyingAt(place, ...step));
        await expect(doomed.api(path, "POST", body)).rejects.toThrow("fetch failed");
        await expectKilled(doomed);
      }
      wheelhouse = await startWheelhouse(scratch, place);
      expect(await readShares()).toEqual(before);
    });
  }
});

for (const dialect of [1, 2]) {
  test(`killed while saving a definition on opencode ${dialect}, it leaves a whole file and keeps each text`, async ({
    scratch,
  }) => {
    const agents = await startAgents(scratch, dialect);
    const path = ".opencode/agents/reviewer.md";
    const textOf = (word: string) => `---\ndescription: Reviews\n---\nYou review.\n${word}\nThe end.\n`;
    const onDisk = () => readFileSync(join(agents.project, path), "utf8");
    await preventPluginInstall(join(agents.project, ".opencode"));
    await writeFiles(agents.project, { [path]: textOf("first") });
    await agents.driver.createSession(agents.project, "First");
    const place = { dataDir: scratch.directory("data") };
    let wheelhouse = await startWheelhouse(scratch, place);
    await (await follow(wheelhouse, agents.connection)).shows({ state: "live" });
    const definitions = `/checkouts/${(await wheelhouse.api("/projects")).items[0].checkouts[0].id}/definitions`;
    await wheelhouse.stop();

    async function save({ api }, word: string) {
      const { version } = await api(`${definitions}/file?path=${path}`);
      return api(definitions, "PUT", { path, version, text: textOf(word) });
    }
    for (const [word, left, ...step] of [
      ["unrecorded", "first", 'insert into "audit"'],
      ["half-sent", "first", "half-sent"],
      ["written", "written", 'insert into "revisions"'],
    ]) {
      const doomed = await startWheelhouse(scratch, dyingAt(place, ...step));
      await expect(save(doomed, word)).rejects.toThrow("fetch failed");
      await expectKilled(doomed);
      expect(onDisk()).toBe(textOf(left));
    }

    wheelhouse = await startWheelhouse(scratch, place);
    await save(wheelhouse, "last");
    const { items } = await wheelhouse.api(`${definitions}/history?path=${path}`);
    const texts = await Promise.all(items.map(({ id }) => wheelhouse.api(`${definitions}/history/${id}`)));
    expect(texts.map(({ text }) => text)).toEqual(["last", "written", "first"].map(textOf));
    expect(onDisk()).toBe(textOf("last"));
  });
}

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import which from "which";
import { createDriver } from "@/lib/demo/driver";
import { databaseIn, prepareOfflineHome } from "@/lib/demo/offline-home";
import { bash } from "@/lib/demo/scripted-model";
import { ensureOpencode } from "@/lib/local/binaries";
import { tryPort } from "@/lib/local/ports";
import { startAgents, startModel } from "@/lib/testing/agents";
import { createDatabase, startPostgres } from "@/lib/testing/postgres";
import { launchWheelhouse, startWheelhouse } from "@/lib/testing/wheelhouse-process";
import { becomeFirstAdmin, expect, test } from "./fixtures";

const serversOf = async (wheelhouse) => (await wheelhouse.api("/servers")).items;

/** A user with offline settings and, if `installed`, that opencode on PATH. Never any other opencode. */
async function createUser(scratch, dialect, installed) {
  const [home, bin, model] = [scratch.directory("user"), scratch.directory("bin"), await startModel(scratch)];
  if (installed) symlinkSync(await ensureOpencode(dialect), join(bin, "opencode"));
  const withoutOpencode = process.env.PATH.split(delimiter).filter(
    (path) => !which.sync("opencode", { path, nothrow: true }),
  );
  const env = {
    ...(await prepareOfflineHome(home, dialect, model.baseUrl)),
    PATH: [bin, ...withoutOpencode].join(delimiter),
  };
  return { home, model, env };
}

for (const dialect of [1, 2]) {
  test(`starts the opencode ${dialect} on PATH without our settings, gives it to the first admin, and stops it on exit`, async ({
    page,
    scratch,
  }) => {
    const { model, env } = await createUser(scratch, dialect, true);
    const wheelhouse = await startWheelhouse(scratch, {
      args: [],
      env: { ...env, WHEELHOUSE_SECRET: "s".repeat(40), THEIR_OWN: "kept" },
    });
    await expect.poll(() => serversOf(wheelhouse)).toMatchObject([{ kind: "personal", state: "live" }]);
    const [{ id, url }] = await serversOf(wheelhouse);
    const password = readFileSync(join(wheelhouse.dataDir, "opencode-password"), "utf8");
    expect(wheelhouse.output()).not.toContain(password);

    const directory = scratch.directory();
    const driver = createDriver(dialect, { url, username: "opencode", password });
    model.script("Show it", [{ tools: [bash("env > partial && mv partial env.txt")] }]);
    await driver.prompt(await driver.createSession(directory), "Show it");
    await expect.poll(async () => (await wheelhouse.api("/inbox")).total).toBe(1);
    await wheelhouse.api(`/inbox/${(await wheelhouse.api("/inbox")).items[0].id}/decision`, "POST", {
      decision: "once",
    });
    await expect.poll(() => existsSync(join(directory, "env.txt"))).toBe(true);
    const inherited = readFileSync(join(directory, "env.txt"), "utf8");
    expect(inherited).toContain("THEIR_OWN=kept");
    expect(inherited).not.toMatch(/^(WHEELHOUSE_|PORT=|NEXT_|__NEXT)/m);

    await becomeFirstAdmin(page, wheelhouse);
    expect(await serversOf(wheelhouse)).toEqual([]);
    expect(await wheelhouse.stop()).toBe(0);
    await expect(fetch(url)).rejects.toThrow();

    const again = await startWheelhouse(scratch, {
      args: [],
      env: { ...env, WHEELHOUSE_SECRET: "s".repeat(40) },
      dataDir: wheelhouse.dataDir,
    });
    await expect
      .poll(async () => (await (await page.request.get(`${again.url}/api/servers`)).json()).items)
      .toMatchObject([{ id, url, state: "live" }]);
  });
}

test("with no opencode anywhere, says so and runs the pinned one on data of its own", async ({ scratch }) => {
  const { home, env } = await createUser(scratch, 1, false);
  const wheelhouse = await startWheelhouse(scratch, { args: [], env });
  expect(wheelhouse.output()).toContain("No opencode is running or on PATH");
  await expect.poll(() => serversOf(wheelhouse)).toMatchObject([{ version: "1.19.5", state: "live" }]);
  expect(existsSync(databaseIn(home))).toBe(false);
  expect(existsSync(join(wheelhouse.dataDir, "opencode-data", "opencode", "opencode.db"))).toBe(true);
});

test("attaches to the 2.x background service, follows it through a restart, and leaves it running", async ({
  scratch,
}) => {
  const { home, env } = await createUser(scratch, 2, true);
  const registration = join(env.XDG_STATE_HOME, "opencode", "service.json");
  async function startService() {
    const port = await tryPort();
    const service = spawn(
      "opencode",
      ["serve", "--service", "--hostname", "127.0.0.1", "--port", `${port}`],
      { env, cwd: home, stdio: "ignore" },
    );
    const exited = once(service, "exit");
    const stop = () => service.kill() && exited;
    scratch.defer(stop);
    await expect
      .poll(() => existsSync(registration) && readFileSync(registration, "utf8"))
      .toMatch(`:${port}`);
    return { url: `http://127.0.0.1:${port}`, stop };
  }

  const first = await startService();
  const wheelhouse = await startWheelhouse(scratch, { args: [], env });
  await expect
    .poll(() => serversOf(wheelhouse))
    .toMatchObject([{ url: first.url, version: "2.2.5", state: "live" }]);
  await first.stop();
  const second = await startService();
  await expect.poll(() => serversOf(wheelhouse)).toMatchObject([{ url: second.url, state: "live" }]);
  await wheelhouse.stop();
  expect((await fetch(`${second.url}/api/info`)).status).toBe(401);
});

test("attaches to a listening server, unless a flag or DATABASE_URL says not to look", async ({
  scratch,
}) => {
  const { connection } = await startAgents(scratch, 1);
  const env = { WHEELHOUSE_DISCOVER_URL: connection.url, OPENCODE_SERVER_PASSWORD: connection.password };
  async function expectServers(args, extraEnv, expected) {
    const wheelhouse = await startWheelhouse(scratch, { args, env: { ...env, ...extraEnv } });
    await expect.poll(() => serversOf(wheelhouse)).toMatchObject(expected);
    await wheelhouse.stop();
  }

  await expectServers([], {}, [{ url: connection.url, kind: "personal", state: "live" }]);
  await expectServers([], { OPENCODE_SERVER_PASSWORD: "" }, [
    { state: "error", problem: expect.stringContaining("password") },
  ]);
  await expectServers(["--opencode", connection.url, "--opencode", `${connection.url}/`], {}, [
    { kind: "team", state: "live" },
  ]);
  await expectServers(["--no-discover"], {}, []);

  const postgres = await startPostgres();
  test.skip(!postgres, "PostgreSQL is not installed");
  scratch.defer(postgres.stop);
  await expectServers([], { DATABASE_URL: await createDatabase(postgres.url) }, []);
});

test("what keeps it from starting gets one clear sentence, and loses nothing", async ({ scratch }) => {
  const running = await startWheelhouse(scratch);
  const file = join(scratch.directory(), "a-file");
  writeFileSync(file, "");
  const damaged = scratch.directory();
  writeFileSync(join(damaged, "wheelhouse.db"), "This is not a database, and it is somebody's only copy.");

  for (const [options, sentence] of [
    [{ port: running.port }, `Port ${running.port} is already in use`],
    [{ dataDir: join(file, "data") }, "Cannot write to the data directory"],
    [{ dataDir: damaged }, "file is not a database"],
    [{ env: { WHEELHOUSE_ADMIN_TOKEN: "short" } }, "at least 32 characters"],
    [
      { env: { DATABASE_URL: `postgres://app:hunter2@127.0.0.1:${await tryPort()}/app` } },
      "Cannot open the database at DATABASE_URL",
    ],
    [{ args: ["--port", "http"] }, "Give a number from 1 to 65535"],
    [{ args: ["--opencode", "ftp://x"] }, "is not an address"],
  ]) {
    const { exited, output } = await launchWheelhouse(scratch, options);
    expect(await exited).toBe(1);
    expect(output().trim().split("\n")).toEqual([expect.stringContaining(sentence)]);
    expect(output()).not.toContain("hunter2");
  }
  expect(readFileSync(join(damaged, "wheelhouse.db"), "utf8")).toContain("only copy");
  expect(await running.api("/health")).toEqual({ ok: true });
});

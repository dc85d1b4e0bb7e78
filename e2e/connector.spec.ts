import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { prepareOfflineHome } from "@/lib/demo/offline-home";
import { createRepository, writeFiles } from "@/lib/demo/repository";
import { bash } from "@/lib/demo/scripted-model";
import { ensureOpencode } from "@/lib/local/binaries";
import { tryPort } from "@/lib/local/ports";
import { startAgents, startModel } from "@/lib/testing/agents";
import { createCertificate } from "@/lib/testing/certificate";
import { launchConnector } from "@/lib/testing/connector";
import { fakeSecrets } from "@/lib/testing/fake-secrets";
import { startProxy, startTunnel } from "@/lib/testing/faulty-network";
import { launch } from "@/lib/testing/processes";
import { openTerminal } from "@/lib/testing/terminal";
import { startWheelhouse } from "@/lib/testing/wheelhouse-process";
import { becomeFirstAdmin, expect, open, test, transcriptOf } from "./fixtures";

const cardOf = (page, text: string) => page.getByRole("article").filter({ hasText: text });
const allow = (page, text: string) => cardOf(page, text).getByRole("button", { name: "Allow once" }).click();
const stateOf = (wheelhouse) => async () => (await wheelhouse.api("/servers")).items[0]?.state;

async function copyLine(page, wheelhouse, way = "Run the connector"): Promise<string> {
  await open(page, `${wheelhouse.url}/settings`);
  await page.getByRole("button", { name: "Connect a machine" }).click();
  await page.getByRole("radio", { name: way }).check();
  return page.getByRole("textbox", { name: "Command" }).inputValue();
}

for (const dialect of [1, 2])
  test(`a machine behind a company proxy is answered, also across a cut link, a sleep and restarts, on opencode ${dialect}`, async ({
    page,
    scratch,
  }) => {
    test.slow();
    const agents = await startAgents(scratch, dialect);
    const [port, certificate] = [await tryPort(), createCertificate(scratch)];
    const door = await startProxy(scratch, `http://127.0.0.1:${port}`, certificate);
    const tunnel = await startTunnel(scratch, Number(new URL(door.url).port));
    let wheelhouse = await startWheelhouse(scratch, { port });
    await becomeFirstAdmin(page, wheelhouse);
    const state = () => stateOf(wheelhouse)();
    const env = { HTTPS_PROXY: tunnel.url, NODE_EXTRA_CA_CERTS: certificate.file };
    let connector = launchConnector(scratch, agents, door.url, { env });
    await expect.poll(state).toBe("live");
    expect(tunnel.tunnels).toBeGreaterThan(0);
    await open(page, `${wheelhouse.url}/inbox`);

    const marks = join(agents.project, "marks");
    const ask = async (word: string) => {
      const { id } = await agents.run([{ tools: [bash(`echo ${word} >> marks`)] }, { text: "Done." }]);
      await expect.poll(() => agents.listPending(id)).toHaveLength(1);
      return id;
    };
    const marked = () => (existsSync(marks) ? readFileSync(marks, "utf8").trim().split("\n") : []);

    await ask("first");
    await allow(page, "echo first");
    await expect.poll(marked).toEqual(["first"]);

    await test.step("what is asked while the link is cut arrives once it is back", async () => {
      tunnel.cut();
      await expect.poll(state).toBe("offline");
      await ask("cut");
      tunnel.isCut = false;
      await allow(page, "echo cut");
      await expect.poll(marked).toEqual(["first", "cut"]);
    });

    await test.step("an answer given during a sleep is not delivered to a turn that was stopped", async () => {
      const id = await ask("late");
      await expect(cardOf(page, "echo late")).toBeVisible();
      connector.child.kill("SIGSTOP");
      await allow(page, "echo late");
      await agents.abort(id);
      connector.child.kill("SIGCONT");
      await expect
        .poll(async () => (await wheelhouse.api("/history")).items[0])
        .toMatchObject({ status: "no-longer-pending", final: true });
    });

    await test.step("either side restarts", async () => {
      await wheelhouse.stop("SIGKILL");
      await ask("restart");
      wheelhouse = await startWheelhouse(scratch, { port, dataDir: wheelhouse.dataDir });
      await expect.poll(state).toBe("live");
      await connector.stop("SIGKILL");
      await expect.poll(state).toBe("offline");
      connector = launchConnector(scratch, agents, door.url, {
        args: [],
        env: { ...env, WHEELHOUSE_TOKEN: undefined },
        dataDir: connector.dataDir,
      });
      await expect.poll(state).toBe("live");
      await allow(page, "echo restart");
      await expect.poll(marked).toEqual(["first", "cut", "restart"]);
    });
    await expect.poll(async () => (await wheelhouse.api("/stats")).totals.toolCalls).toBe(4);
    expect((await wheelhouse.api("/sessions")).items).toHaveLength(4);
    expect((await wheelhouse.api("/servers")).items).toMatchObject([
      { kind: "personal", accepts: "approvals", url: "" },
    ]);
  });

test("the pasted line starts opencode, asks which projects to reveal, and gives a credential that can be revoked", async ({
  page,
  scratch,
}) => {
  const agents = await startAgents(scratch, 1);
  const secretProject = await createRepository(scratch.directory("diary"), "diary");
  await agents.driver.createSession(secretProject, "Private thoughts");
  await agents.run([{ text: `The key is ${fakeSecrets.openai}.` }], { title: "Shop work" });
  await expect
    .poll(async () => (await agents.driver.call("GET", "/experimental/session"))[0].cost)
    .toBeGreaterThan(0);
  await agents.stop();
  const wheelhouse = await startWheelhouse(scratch);
  await becomeFirstAdmin(page, wheelhouse);
  const line = await copyLine(page, wheelhouse);

  const bin = scratch.directory("bin");
  symlinkSync(agents.options.binary, join(bin, "opencode"));
  const env = {
    ...agents.options.env,
    PATH: `${bin}:${dirname(process.execPath)}:${process.env.PATH}`,
    WHEELHOUSE_DISCOVER_URL: `http://127.0.0.1:${await tryPort()}`,
  };
  const terminal = await openTerminal(
    scratch,
    ["sh", "-c", `${line}; echo "ended with $?"; read _`],
    agents.home,
    env,
  );
  await expect.poll(terminal.screen).toMatch(/1\. \S+shop\S* \(1 session\)\s+2\. \S+diary[\s\S]+Numbers/);
  await expect(page.getByRole("status").getByText("has joined")).toBeVisible();
  await terminal.type("1\n");
  await page.getByRole("button", { name: "Done" }).click();
  await expect(page.getByText("A connected machine that accepts only approvals")).toBeVisible();

  const read = async (path) => (await page.request.get(`${wheelhouse.url}/api${path}`)).json();
  await expect.poll(async () => (await read("/servers")).items[0].state).toBe("live");
  const { items: sessions } = await read("/sessions");
  expect(sessions).toMatchObject([{ title: "Shop work" }]);
  expect((await wheelhouse.api("/sessions")).items).toEqual([]);
  await open(page, `${wheelhouse.url}/sessions/${sessions[0].id}`);
  await expect(transcriptOf(page)).toContainText("The key is [masked].");
  await expect(page.getByText("To prompt from here")).toBeVisible();

  const { token } = JSON.parse(readFileSync(join(agents.home, "data/wheelhouse/connector.json"), "utf8"));
  const withToken = (path, init = {}) =>
    fetch(`${wheelhouse.url}/api${path}`, { ...init, headers: { authorization: `Bearer ${token}` } });
  for (const path of ["/me", "/sessions", "/servers"]) expect((await withToken(path)).status).toBe(401);
  const outdated = await withToken("/connector/open", {
    method: "POST",
    body: JSON.stringify({ protocol: 0, hello: {} }),
  });
  expect((await outdated.json()).error.message).toMatch(/connector is older than the Wheelhouse/);
  const elsewhere = launch(scratch, ["sh", "-c", `${line} --all`], {
    ...env,
    XDG_DATA_HOME: scratch.directory(),
  });
  expect([await elsewhere.exited, elsewhere.output()]).toEqual([
    1,
    expect.stringContaining("This line has been used"),
  ]);

  await open(page, `${wheelhouse.url}/settings`);
  await page.getByRole("button", { name: "Remove" }).click();
  await page.getByRole("button", { name: "Remove server" }).click();
  await expect.poll(terminal.screen).toMatch(/no longer accepts this machine[\s\S]+ended with 1/);
});

test("a machine that accepts everything is prompted and edited, until a later connector takes over", async ({
  scratch,
}) => {
  const agents = await startAgents(scratch, 2);
  await writeFiles(agents.project, { "AGENTS.md": `Use ${fakeSecrets.openai} for tests.\n` });
  await agents.driver.createSession(agents.project, "Earlier");
  const wheelhouse = await startWheelhouse(scratch);
  const first = launchConnector(scratch, agents, wheelhouse.url, {
    args: ["--project", agents.project, "--accept", "everything"],
  });
  await expect.poll(stateOf(wheelhouse)).toBe("live");
  const [{ id: checkoutId }] = (await wheelhouse.api("/projects")).items[0].checkouts;
  const { id } = await wheelhouse.api("/sessions", "POST", {
    checkoutId,
    text: agents.promptFor([{ text: "Hello from the laptop." }]),
  });
  await expect
    .poll(async () => JSON.stringify(await wheelhouse.api(`/sessions/${id}/messages`)))
    .toContain("Hello from the laptop.");

  const definitions = `/checkouts/${checkoutId}/definitions`;
  const { text, version } = await wheelhouse.api(`${definitions}/file?path=AGENTS.md`);
  await wheelhouse.api(definitions, "PUT", { path: "AGENTS.md", version, text: `${text}Be brief.\n` });
  expect(readFileSync(join(agents.project, "AGENTS.md"), "utf8")).toBe(
    `Use ${fakeSecrets.openai} for tests.\nBe brief.\n`,
  );

  launchConnector(scratch, agents, wheelhouse.url, { args: ["--accept", "watch"], dataDir: first.dataDir });
  await expect
    .poll(async () => (await wheelhouse.api("/servers")).items)
    .toMatchObject([{ accepts: "watch", state: "live" }]);
  await expect(wheelhouse.api(`/sessions/${id}/prompts`, "POST", { text: "More" })).rejects.toThrow(
    /can only be watched/,
  );
});

test("a plain opencode 1 terminal with the plugin is answered from the browser, and works without Wheelhouse", async ({
  page,
  scratch,
}) => {
  test.slow();
  const model = await startModel(scratch);
  const home = scratch.directory("home");
  const env = await prepareOfflineHome(home, 1, model.baseUrl);
  const wheelhouse = await startWheelhouse(scratch);
  await becomeFirstAdmin(page, wheelhouse);
  const line = await copyLine(page, wheelhouse, "Install the plugin");
  const install = launch(scratch, ["sh", "-c", `${line} --all`], env);
  expect([await install.exited, install.output()]).toEqual([
    0,
    expect.stringContaining("connects by itself"),
  ]);
  await open(page, `${wheelhouse.url}/inbox`);

  async function startTerminal(name: string) {
    const project = await createRepository(scratch.directory(name), name);
    const terminal = await openTerminal(scratch, [await ensureOpencode(1), project], project, env);
    await expect.poll(terminal.screen).toContain("Ask anything");
    async function ask(word: string): Promise<void> {
      model.script(`Make ${word}`, [{ tools: [bash(`touch ${word}`)] }, { text: `Made ${word} here.` }]);
      await terminal.type(`Make ${word}`);
      await expect.poll(terminal.screen).toContain(`Make ${word}`);
      await terminal.press("Enter");
      await expect.poll(terminal.screen).toContain("Permission required");
    }
    return { ...terminal, ask, has: (file: string) => existsSync(join(project, file)) };
  }

  const [shop, blog] = [await startTerminal("shop"), await startTerminal("blog")];
  await shop.ask("apples");
  await blog.ask("pears");
  await allow(page, "touch pears");
  await expect.poll(blog.screen).toContain("Made pears here.");
  expect([blog.has("pears"), shop.has("apples")]).toEqual([true, false]);
  await blog.close();
  await expect
    .poll(async () =>
      (await (await page.request.get(`${wheelhouse.url}/api/sessions`)).json()).items
        .map(({ state }) => state)
        .sort(),
    )
    .toEqual(["idle", "waiting"]);
  await page.reload();
  await cardOf(page, "touch apples").getByRole("link", { name: "Scripted session" }).click();
  await transcriptOf(page).getByRole("button", { name: "Allow once" }).click();
  await expect(transcriptOf(page).getByText("Made apples here.")).toBeVisible();

  await wheelhouse.stop();
  await shop.ask("plums");
  await shop.press("Enter");
  await expect.poll(shop.screen).toContain("Made plums here.");
  expect(await shop.screen()).not.toMatch(/Wheelhouse|Cannot reach|[Ee]rror/);
});

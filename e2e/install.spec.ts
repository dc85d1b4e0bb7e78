import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { bash } from "@/lib/demo/scripted-model";
import { startAgents } from "@/lib/testing/agents";
import { launch } from "@/lib/testing/processes";
import { runCommand } from "@/lib/testing/run-command";
import { createScratch, type Scratch } from "@/lib/testing/scratch";
import { adminToken, startWheelhouse } from "@/lib/testing/wheelhouse-process";
import { becomeFirstAdmin, expect, open, test, transcriptOf } from "./fixtures";

let installation: Scratch;
let program: string;
let installed: string;

test.afterAll(() => installation.close());

test.beforeAll(async () => {
  installation = createScratch();
  const { root } = installation;
  const npm = { binary: "npm", env: { PATH: process.env.PATH, HOME: root } };
  // Like every journey, this one takes the last build.
  const tarball = await runCommand(npm, "pack", "--offline", "--ignore-scripts", "--pack-destination", root);
  await runCommand(npm, "install", "--offline", "--global", "--prefix", root, join(root, tarball.trim()));
  program = join(root, "bin", "wheelhouse");
  installed = join(root, "lib", "node_modules", "opencode-wheelhouse");
});

test("the package holds the build, and nothing of the machine that made it", () => {
  expect(readdirSync(installed).sort()).toEqual(["LICENSE", "README.md", "bin", "dist", "package.json"]);
  const files = readdirSync(installed, { recursive: true, withFileTypes: true })
    .filter((entry) => !entry.isDirectory())
    .map(({ parentPath, name }) => relative(installed, join(parentPath, name)));
  expect(files.filter((file) => /\/\.env|\.(db|sqlite|key|node)(-wal)?$/.test(file))).toEqual([]);
  // Only where a path begins, since a checkout at /app or /src shares its name with many a folder.
  const checkout = new RegExp(`(["'\`]|file://)${RegExp.escape(process.cwd())}(["'\`]|/(node_modules|lib)/)`);
  expect(files.filter((file) => checkout.test(readFileSync(join(installed, file), "utf8")))).toEqual([]);
});

test("once installed, it serves a connector, syncs through it and answers a request", async ({
  page,
  scratch,
}) => {
  const agents = await startAgents(scratch, 1);
  const wheelhouse = await startWheelhouse(scratch, { program });
  await becomeFirstAdmin(page, wheelhouse);
  const failedLoads = [];
  page.on("response", (response) => response.status() >= 400 && failedLoads.push(response.url()));

  const laptop = scratch.directory("laptop");
  writeFileSync(join(laptop, "connect.mjs"), await (await fetch(`${wheelhouse.url}/connect.mjs`)).text());
  const settings = {
    HOME: laptop,
    WHEELHOUSE_URL: wheelhouse.url,
    WHEELHOUSE_TOKEN: adminToken,
    OPENCODE_SERVER_PASSWORD: agents.connection.password,
  };
  const command = [process.execPath, "connect.mjs", "--all", "--opencode", agents.connection.url];
  launch(scratch, command, settings, laptop);

  await agents.run([{ tools: [bash("echo installed")] }, { text: "```js\nconst all = 'done';\n```" }]);
  await open(page, `${wheelhouse.url}/inbox`);
  await expect(page.locator("body")).toHaveCSS("font-family", /Inter/);
  await page.getByRole("button", { name: "Allow once" }).click();
  const [session] = (await wheelhouse.api("/sessions")).items;
  await open(page, `${wheelhouse.url}/sessions/${session.id}`);
  await expect(transcriptOf(page)).toContainText("const all = 'done';");
  expect(failedLoads).toEqual([]);
});

test("once installed, the demo syncs its opencode and takes an answer", async ({ scratch }) => {
  const { api } = await startWheelhouse(scratch, { program, args: ["demo"] });
  const findCommand = async () => (await api("/inbox")).items.find(({ action }) => action === "bash");
  await expect.poll(findCommand).toBeTruthy();
  const { id } = await findCommand();
  await api(`/inbox/${id}/decision`, "POST", { decision: "reject" });
  expect((await api("/inbox")).items.map((request) => request.id)).not.toContain(id);
});

test("the command and the connector refuse an older Node in one sentence", async ({ scratch }) => {
  const pretend = 'data:text/javascript,Object.defineProperty(process.versions,"node",{value:"24.1.0"})';
  for (const file of [program, join(installed, "dist", "public", "connect.mjs")]) {
    const { exited, output } = launch(scratch, [process.execPath, "--import", pretend, file, "--help"], {});
    expect([await exited, output()]).toEqual([
      1,
      "Wheelhouse needs Node 26 or later, and this is Node 24.1.0.\n",
    ]);
  }
});

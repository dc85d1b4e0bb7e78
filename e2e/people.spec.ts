import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { bash } from "@/lib/demo/scripted-model";
import { tryPort } from "@/lib/local/ports";
import { startAgents } from "@/lib/testing/agents";
import { createCertificate } from "@/lib/testing/certificate";
import { startProxy } from "@/lib/testing/faulty-network";
import { launchWheelhouse, startWheelhouse } from "@/lib/testing/wheelhouse-process";
import {
  becomeFirstAdmin,
  expect,
  firstAdmin,
  navigate,
  open,
  startTeam,
  submitAccountForm,
  test,
} from "./fixtures";

test("an admin invites a member and a viewer, who each get exactly their rights", async ({
  page,
  browser,
  scratch,
}) => {
  const { agents, wheelhouse, visit, pathOf } = await startTeam(scratch, page, 2);
  const tab = (who, name) => who.getByRole("navigation", { name: "Settings" }).getByRole("link", { name });

  async function invite(role) {
    await page.getByRole("button", { name: "Invite someone" }).click();
    await page.getByRole("dialog").getByLabel("Email").fill(`${role}@Example.com`);
    await page.getByRole("radio", { name: role }).check();
    await page.getByRole("button", { name: "Create link" }).click();
    const link = await page.getByLabel("Invitation link").inputValue();
    await page.getByRole("button", { name: "Done" }).click();

    const theirs = await browser.newPage();
    scratch.defer(() => theirs.close());
    await theirs.goto(link, { waitUntil: "networkidle" });
    await submitAccountForm(theirs, { Name: `The ${role}`, Password: firstAdmin.password });
    await navigate(theirs, "Inbox");
    return theirs;
  }

  await visit("/settings/people");
  const [member, viewer] = [await invite("Member"), await invite("Viewer")];
  const { id } = await agents.run([{ tools: [bash("touch first")] }, { tools: [bash("touch second")] }], {
    title: "Secret plans",
  });

  await test.step("the viewer sees a request but cannot answer it; the member can, under their name", async () => {
    await expect(viewer.getByRole("article")).toContainText("may not answer it");
    const [request] = (await wheelhouse.api("/inbox")).items;
    expect(
      (
        await viewer.request.post(`${wheelhouse.url}/api/inbox/${request.id}/decision`, {
          data: { decision: "once" },
        })
      ).status(),
    ).toBe(403);
    expect(existsSync(join(agents.project, "first"))).toBe(false);
    await member.getByRole("button", { name: "Allow once" }).click();
    await expect(viewer.getByText("Allowed once by The Member")).toBeVisible();
  });

  await test.step("neither manages anything", async () => {
    for (const person of [member, viewer]) {
      await navigate(person, "Settings");
      await expect(tab(person, "")).toHaveText(["Servers", "Notifications", "Account"]);
      await expect(person.getByRole("region", { name: "Servers" }).getByRole("button")).toHaveText(
        person === member ? ["Connect a machine"] : [],
      );
      for (const path of ["people", "audit"])
        expect((await person.request.get(`${wheelhouse.url}/settings/${path}`)).status()).toBe(404);
    }
  });

  await test.step("narrowing the server takes its session off the viewer's open page", async () => {
    const sessionUrl = wheelhouse.url + (await pathOf(id));
    await open(viewer, sessionUrl);
    await expect(viewer.getByRole("heading", { name: "Secret plans" })).toBeVisible();
    await tab(page, "Servers").click();
    await page.getByRole("button", { name: "Access" }).click();
    await page.getByRole("radio", { name: "Private" }).check();
    await page.getByLabel("Access of The Member").selectOption("Can see and act");
    await page.getByLabel("Access of First admin").selectOption("Can see");
    await page.getByRole("button", { name: "Save access" }).click();

    await expect(member.getByText("Only The Member and First admin can see its sessions.")).toBeVisible();
    await expect(viewer.getByText("There is no such page")).toBeVisible();
    await expect(viewer.getByText(/Secret plans|touch second/)).toHaveCount(0);
    expect(await (await viewer.request.get(sessionUrl)).text()).not.toContain("Secret plans");
  });

  await test.step("a change of role and a deactivation hold at once", async () => {
    await navigate(member, "Inbox");
    await expect(member.getByRole("button", { name: "Allow once" })).toBeVisible();
    await tab(page, "People").click();
    await page.getByLabel("Role of The Member").selectOption("viewer");
    await page.getByRole("button", { name: "Change role" }).click();
    await expect(member.getByRole("article")).toContainText("may not answer it");
    await page
      .getByRole("listitem", { name: "The Member" })
      .getByRole("button", { name: "Deactivate" })
      .click();
    await page.getByRole("button", { name: "Deactivate account" }).click();
    await expect(member.getByRole("heading", { name: "Sign in to Wheelhouse" })).toBeVisible();

    await page.getByLabel("Role of First admin").selectOption("member");
    await page.getByRole("button", { name: "Change role" }).click();
    await expect(page.getByText("This is the last admin")).toBeVisible();
    await page.getByRole("button", { name: "Cancel" }).click();
  });

  await test.step("the audit log has it all", async () => {
    await tab(page, "Audit log").click();
    const entries = page.getByRole("list", { name: "Entries" });
    await expect(entries).toContainText("member to viewer");
    await page.getByLabel("Filter by action").selectOption("request.decide");
    await expect(entries.getByRole("listitem")).toHaveText([
      /The Member answered a request.*touch first.*allowed/,
    ]);
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("link", { name: "Export CSV" }).click(),
    ]);
    expect(
      readFileSync(await download.path(), "utf8")
        .trim()
        .split("\n"),
    ).toEqual([expect.stringContaining("person"), expect.stringContaining("touch first")]);
  });
});

test("a token made in the browser runs the script in the API docs, until it is revoked", async ({
  page,
  scratch,
}) => {
  const { agents, wheelhouse, visit } = await startTeam(scratch, page, 2);
  await agents.run([{ text: "Hello." }]);
  await expect.poll(async () => (await wheelhouse.api("/stats")).totals.calls).toBe(1);
  await visit("/settings/account");
  await page.getByRole("button", { name: "New token" }).click();
  await page.getByLabel("Name").fill("Weekly report");
  await page.getByRole("button", { name: "Create token" }).click();
  const env = {
    WHEELHOUSE_URL: wheelhouse.url,
    WHEELHOUSE_TOKEN: await page.getByLabel("Token", { exact: true }).inputValue(),
  };
  await page.getByRole("button", { name: "Done" }).click();

  const [, input] = /```js\n(.*?)```/s.exec(readFileSync("docs/api.md", "utf8"));
  const runScript = () =>
    execFileSync(process.execPath, ["--input-type=module"], { input, env, stdio: "pipe" }).toString();
  expect(runScript()).toContain("scripted/m1: $0.00, 1 calls");

  await page.getByRole("button", { name: "Revoke" }).click();
  await page.getByRole("button", { name: "Revoke token" }).click();
  await expect(page.getByRole("listitem", { name: "Weekly report" })).toHaveCount(0);
  expect(runScript).toThrow("valid bearer token");
});

test("reset-password lets a locked-out admin back in while Wheelhouse runs", async ({
  page,
  request,
  scratch,
}) => {
  const wheelhouse = await startWheelhouse(scratch);
  await becomeFirstAdmin({ request }, wheelhouse);
  for (let count = 0; count < 10; count++)
    await request.post(`${wheelhouse.url}/api/sign-in`, { data: { ...firstAdmin, password: "forgotten" } });

  async function reset(email, dataDir = wheelhouse.dataDir) {
    const { exited, output } = await launchWheelhouse(scratch, {
      args: ["reset-password", email],
      port: wheelhouse.port,
      dataDir,
    });
    return [await exited, output().trim()];
  }
  expect(await reset("nobody@example.com")).toEqual([1, "Nobody here has the address nobody@example.com."]);
  expect(await reset(firstAdmin.email, scratch.directory())).toEqual([
    1,
    expect.stringContaining("There is no Wheelhouse database"),
  ]);

  const [, printed] = await reset(firstAdmin.email.toUpperCase());
  await page.goto(/http\S+/.exec(printed)[0], { waitUntil: "networkidle" });
  await submitAccountForm(page, { Password: "a password to remember" });
  expect((await request.get(`${wheelhouse.url}/api/me`)).status()).toBe(401);

  await open(page, `${wheelhouse.url}/settings/account`);
  await page.getByRole("button", { name: "Change" }).click();
  await submitAccountForm(page, {
    "Current password": "a password to remember",
    "New password": "and yet another one",
  });
  await expect(page.getByText(firstAdmin.email)).toBeVisible();
});

test.describe("behind a TLS proxy", () => {
  test.use({ ignoreHTTPSErrors: true });

  test("one setting makes links, cookies, writes and the stream work", async ({ page, scratch }) => {
    const port = await tryPort();
    const proxy = await startProxy(scratch, `http://127.0.0.1:${port}`, createCertificate(scratch));
    const wheelhouse = await startWheelhouse(scratch, {
      port,
      env: { WHEELHOUSE_PUBLIC_URL: `${proxy.url}/` },
    });
    const agents = await startAgents(scratch, 2);
    await wheelhouse.api("/servers", "POST", { name: "Build box", ...agents.connection });

    expect(wheelhouse.firstAdminLink).toContain(`${proxy.url}/join`);
    await page.goto(wheelhouse.firstAdminLink, { waitUntil: "networkidle" });
    await submitAccountForm(page, {
      Name: firstAdmin.name,
      Email: firstAdmin.email,
      Password: firstAdmin.password,
    });
    expect(await page.context().cookies()).toContainEqual(
      expect.objectContaining({ name: expect.stringContaining("session"), secure: true, httpOnly: true }),
    );

    await navigate(page, "Inbox");
    await agents.run([{ tools: [bash("echo hello")] }]);
    await page.getByRole("button", { name: "Allow once" }).click();
    await expect(page.getByText("Allowed once by")).toBeVisible();
  });
});

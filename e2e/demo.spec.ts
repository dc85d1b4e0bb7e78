import { existsSync } from "node:fs";
import { createScratch, type Scratch } from "@/lib/testing/scratch";
import { startWheelhouse, type Wheelhouse } from "@/lib/testing/wheelhouse-process";
import { expect, firstAdmin, navigate, open, submitAccountForm, test } from "./fixtures";
import { watchForFaults } from "./page-faults";

let scratch: Scratch;
let demo: Wheelhouse;

test.describe.configure({ mode: "serial" });
test.afterAll(() => scratch.close());

test.beforeAll(async () => {
  scratch = createScratch();
  demo = await startWheelhouse(scratch, { args: ["demo"] });
  await demo.api("/join", "POST", {
    ...firstAdmin,
    token: new URL(demo.firstAdminLink).searchParams.get("token"),
  });
  await expect
    .poll(async () => (await demo.api("/servers")).items[0].state, { timeout: 90_000 })
    .toBe("live");
  // The last thing that the demo sets up.
  await expect.poll(async () => (await demo.api("/budgets")).items).toHaveLength(4);
});

async function signInAt(page, path) {
  await page.goto(demo.url + path, { waitUntil: "networkidle" });
  await submitAccountForm(page, { Email: firstAdmin.email, Password: firstAdmin.password });
}

test("the demo has history, an agent at work and agents that ask", async ({ page }) => {
  await signInAt(page, "/");
  await expect(page.getByRole("region", { name: "Waiting for an answer" }).getByRole("link")).toHaveCount(3);
  await expect(page.getByRole("region", { name: "Running now" })).toContainText("nightly export");
  expect((await demo.api("/stats?by=day")).rows.length).toBeGreaterThan(60);
});

test("the demo has answered requests, a grant, a review, budgets and something to import", async ({
  page,
}) => {
  await signInAt(page, "/inbox/history");
  const main = page.getByRole("main");
  for (const outcome of ["Allowed once by", "Rejected by", "Allowed by a grant of"])
    await expect(main).toContainText(`${outcome} Demo script`);
  await page.getByRole("link", { name: "Grants" }).click();
  await expect(main).toContainText("used 1 time");
  await navigate(page, "Reviews");
  await page.getByRole("link", { name: "Back off" }).click();
  await page.getByRole("button", { name: "Comments 2" }).click();
  await expect(main).toContainText("On src/retry.mjs, line 9");
  await open(page, `${demo.url}/stats/budgets`);
  await expect(page.getByRole("listitem", { name: "storefront" })).toContainText("of $50.00");
  await open(page, `${demo.url}/setup/import`);
  await page.getByRole("button", { name: "Preview the import" }).click();
  await expect(page.getByRole("button", { name: "Write 2 files" })).toBeVisible();
});

test("the widest table of figures fits a laptop's screen", async ({ page }) => {
  await signInAt(page, "/stats?days=all");
  const table = page.getByRole("region", { name: "Figures by model" });
  await expect(table.getByRole("columnheader", { name: "Estimate" })).toBeVisible();
  expect(await table.evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
});

test("sessions are filtered, sorted and paged, and every view has its URL", async ({ page }) => {
  await signInAt(page, "/sessions?state=waiting");
  const rows = page.getByRole("list", { name: "Sessions" }).getByRole("link");
  await expect(rows).toHaveCount(2);
  await page.getByLabel("Filter by state").selectOption("");
  await page.getByLabel("Filter by project").selectOption({ label: "storefront" });
  await page.getByLabel("Sort by").selectOption("cost");
  const project = await page.getByLabel("Filter by project").inputValue();
  const expected = (await demo.api(`/sessions?project=${project}&sort=cost&limit=51`)).items;
  await expect(rows.first()).toHaveAttribute("href", `/sessions/${expected[0].id}`);

  await page.getByRole("button", { name: "Next" }).click();
  await expect(page).toHaveURL(/cursor=/);
  await open(page, page.url());
  await expect(rows.first()).toHaveAttribute("href", `/sessions/${expected[50].id}`);

  await page.getByLabel("Filter by title").fill("权限");
  await expect(rows.filter({ hasNotText: "权限" })).toHaveCount(0);
  await page.getByLabel("Filter by title").fill("no such title");
  await page.getByRole("button", { name: "Clear filters" }).click();
  await expect(rows).toHaveCount(50);
});

test("the keyboard reaches everything", async ({ page }) => {
  await signInAt(page, "/");
  await page.keyboard.type("gs");
  const rows = page.getByRole("list", { name: "Sessions" }).getByRole("link");
  await expect(rows).toHaveCount(50);
  await page.keyboard.type("jjjjjjk");
  await expect(rows.nth(4)).toBeFocused();
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog", { name: "Keyboard shortcuts" })).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(rows.nth(4)).toBeFocused();

  await page.keyboard.press("Control+k");
  await expect(page.getByRole("dialog").getByRole("combobox")).toBeFocused();
  await page.keyboard.type("cent short");
  await expect(page.getByRole("option", { name: /cent short/, selected: true })).toBeVisible();
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { level: 1 })).toContainText("cent short");
});

for (const width of [1280, 375]) {
  test(`every page is accessible in both themes, fits, holds still and logs no error: ${width} px`, async ({
    page,
  }) => {
    test.slow();
    await page.emulateMedia({ reducedMotion: "reduce" });
    await page.setViewportSize({ width, height: 800 });
    const listFaults = await watchForFaults(page);
    for (const path of ["/sign-in", "/join?token=used", "/nowhere"]) {
      await page.goto(demo.url + path);
      expect.soft(await listFaults(), path).toEqual([]);
    }
    await signInAt(page, "/");
    const [waiting] = (await demo.api("/sessions?title=cent short")).items;
    const [finished] = (await demo.api("/sessions?sort=cost")).items;
    const [share] = (await demo.api("/shares")).items;
    const [checkout] = (await demo.api("/projects")).items[0].checkouts;
    for (const path of [
      "/",
      "/inbox",
      `/inbox/${(await demo.api("/inbox")).items[0].id}`,
      "/inbox/history",
      "/inbox/grants",
      "/sessions",
      "/sessions/new",
      `/sessions/${waiting.id}`,
      `/sessions/${finished.id}`,
      "/stats",
      "/stats/budgets",
      "/stats/prices",
      "/search?q=test",
      "/reviews",
      `/reviews/${share.id}`,
      `/reviews/${share.id}?tab=files&diff=split`,
      `/reviews/${share.id}?tab=comments`,
      "/settings/sharing",
      "/settings/data",
      "/agents",
      "/agents/skills",
      "/agents/rules",
      "/commands",
      ...["", "/permissions", "/inventory", "/instructions", "/prompt", "/import", "/team"].map(
        (tab) => `/setup${tab}`,
      ),
      `/agents/edit?in=${checkout.id}&path=.opencode/agents/releaser.md`,
      `/commands/edit?in=${checkout.id}&path=.opencode/commands/fix-test.md`,
      `/setup/edit?in=${checkout.id}&path=opencode.json&template=empty`,
      "/sessions/unknown",
      "/settings",
      "/settings/people",
      "/settings/audit",
      "/settings/account",
      "/settings/notifications",
    ]) {
      await open(page, demo.url + path);
      expect.soft(await listFaults(), path).toEqual([]);
    }
  });
}

test("a server is renamed and removed, and signing out ends access", async ({ page }) => {
  await signInAt(page, "/settings");
  await page.getByRole("button", { name: "Edit" }).click();
  await page.getByRole("dialog").getByLabel("Name").fill("演示");
  await page.getByRole("button", { name: "Save" }).click();
  await page
    .getByRole("listitem", { name: "演示" })
    .getByRole("button", { name: "Remove", exact: true })
    .click();
  await page.getByRole("button", { name: "Remove server" }).click();
  await expect(page.getByText("No servers yet")).toBeVisible();
  await expect(page.getByRole("region", { name: "Archives of removed servers" })).toContainText("演示");
  await navigate(page, "Sessions");
  await expect(page.getByRole("list", { name: "Sessions" }).getByRole("link")).toHaveCount(50);

  await page.getByRole("link", { name: firstAdmin.name }).click();
  await page.getByRole("button", { name: "Sign out", exact: true }).click();
  await expect(page.getByRole("heading", { name: "Sign in to Wheelhouse" })).toBeVisible();
  expect((await page.request.get(`${demo.url}/api/sessions`)).status()).toBe(401);
});

test("stopping the demo deletes its directory", async () => {
  const [, root] = /demo in (\S+),/.exec(demo.output());
  expect(existsSync(root)).toBe(true);
  expect(await demo.stop("SIGINT")).toBe(0);
  expect(existsSync(root)).toBe(false);
});

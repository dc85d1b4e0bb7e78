import { existsSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { createScratch, type Scratch } from "@/lib/testing/scratch";
import { startWheelhouse, type Wheelhouse } from "@/lib/testing/wheelhouse-process";
import { expect, firstAdmin, navigate, open, submitAccountForm, test } from "./fixtures";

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
  await expect.poll(async () => (await demo.api("/servers")).items[0].state).toBe("live");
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

for (const [look, colorScheme, width] of [
  ["light", "light", 1280],
  ["dark", "dark", 1280],
  ["phone", "light", 375],
] as const) {
  test(`every page is accessible and fits: ${look}`, async ({ page }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await page.setViewportSize({ width, height: 800 });
    await signInAt(page, "/");
    const [waiting] = (await demo.api("/sessions?title=cent short")).items;
    const [finished] = (await demo.api("/sessions?sort=cost")).items;
    const share = await demo.api("/shares", "POST", { sessionId: finished.id });
    await demo.api(`/shares/${share.id}/comments`, "POST", { body: "Looks right." });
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
      "/settings",
      "/settings/people",
      "/settings/audit",
      "/settings/account",
      "/settings/notifications",
    ]) {
      await open(page, demo.url + path);
      await expect(page.getByRole("status", { name: "Loading" })).toHaveCount(0);
      const { violations } = await new AxeBuilder({ page })
        .withTags(["wcag2a", "wcag2aa", "wcag21aa"])
        .analyze();
      expect.soft(violations.map(({ id, nodes }) => `${path} ${id}: ${nodes[0].html}`)).toEqual([]);
      const overflowing = await page
        .locator("html, main, main > *")
        .evaluateAll((all) => all.filter((each) => each.scrollWidth > each.clientWidth).length);
      expect.soft(overflowing, path).toBe(0);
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

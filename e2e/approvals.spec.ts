import { existsSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { bash } from "@/lib/demo/scripted-model";
import { expect, firstAdmin, startTeam, submitAccountForm, test } from "./fixtures";

const cardOf = (page, command) => page.getByRole("article").filter({ hasText: command });
const armed = (card) => expect(card.getByRole("button", { name: "Allow once" })).toBeEnabled();

test("by keyboard, one request is allowed and several are allowed or rejected together, and a newcomer takes no key", async ({
  page,
  scratch,
}) => {
  const { agents, visit } = await startTeam(scratch, page, 1);
  await visit("/inbox");
  await expect(page.getByRole("link", { name: "apply a permission preset" })).toBeVisible();
  async function ask(...commands) {
    await agents.run([{ tools: commands.map(bash) }]);
    for (const command of commands) await armed(cardOf(page, command));
  }
  for (const command of ["touch one", "touch two", "touch three"]) await ask(command);
  await ask("touch four", "touch five");
  await expect(page).toHaveTitle(/^\(5\) Inbox/);

  await page.keyboard.type("ja");
  await expect(cardOf(page, "touch one")).toContainText("Allowed once by First admin");
  await page.keyboard.type("ajxjx");
  await page.keyboard.press("Shift+A");
  await ask("rm -rf late");
  await expect(page.getByRole("dialog", { name: "Allow 2 requests?" })).not.toContainText("late");
  await page.keyboard.press("Enter");
  await expect(page.getByText("Allowed once by")).toHaveCount(3);
  await expect(page.getByRole("dialog")).toBeHidden();

  await cardOf(page, "touch four").getByLabel("Select").check();
  await page.keyboard.press("Shift+R");
  await expect(page.getByRole("dialog")).toContainText("also rejects 1 other request");
  await page.keyboard.type("not a word is a shortcut\n");
  await expect(cardOf(page, "touch five")).toContainText("Rejected along with another, by First admin");
  await expect(page).toHaveTitle(/^\(1\) Inbox/);
  const ran = () =>
    ["one", "two", "three", "four", "five"].filter((name) => existsSync(join(agents.project, name)));
  await expect.poll(ran).toEqual(["one", "two", "three"]);

  await page.getByLabel("Show").selectOption("flagged");
  await expect(page.getByRole("article")).toHaveCount(1);
  await expect(page.getByRole("article")).toContainText("Deletes recursively");
});

test("always shows its reach first; the grant answers a repeat, shows in the history and is revoked", async ({
  page,
  scratch,
}) => {
  const { agents, visit } = await startTeam(scratch, page, 2);
  await visit("/inbox");
  for (const command of ["git status --short", "git status -b"]) {
    await agents.run([{ tools: [bash(command)] }]);
    await armed(cardOf(page, command));
  }
  await page.keyboard.type("jw");
  const dialog = page.getByRole("dialog", { name: "Allow always" });
  await expect(dialog).toContainText("git status *");
  await expect(dialog.getByLabel("This session")).toBeChecked();
  await dialog.getByLabel("Every session").check();
  await expect(dialog).toContainText("also allows 1 other waiting request");
  await dialog.getByRole("button", { name: "Allow always" }).click();
  await expect(cardOf(page, "git status -b")).toContainText("Allowed by a grant of First admin");

  await page.getByRole("link", { name: "History" }).click();
  await expect(page.getByRole("region", { name: "Ended requests" }).getByRole("listitem")).toHaveCount(2);
  await expect(page.getByRole("region", { name: "Most repeated" })).toContainText("2×");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "CSV" }).click(),
  ]);
  expect(await text(await download.createReadStream())).toContain("Allowed always by First admin");

  await page.getByRole("link", { name: "Grants" }).click();
  await expect(page.getByText("used 1 time")).toBeVisible();
  await page.getByRole("button", { name: "Revoke" }).click();
  await expect(page.getByText("Choose “Always” on a request")).toBeVisible();
  await agents.run([{ tools: [bash("git status")] }]);
  await expect(page).toHaveTitle(/^\(1\) Grants/);
});

test("a link opens its request on a signed-out phone, which learns that a teammate answered first", async ({
  page,
  context,
  scratch,
}) => {
  await page.setViewportSize({ width: 375, height: 667 });
  const { agents, wheelhouse } = await startTeam(scratch, page, 1);
  await context.clearCookies();
  await agents.run([{ tools: [bash("touch contested")] }]);
  await expect.poll(async () => (await wheelhouse.api("/inbox")).total).toBe(1);
  const [{ id }] = (await wheelhouse.api("/inbox")).items;
  await page.goto(`${wheelhouse.url}/inbox/${id}`, { waitUntil: "networkidle" });
  await submitAccountForm(page, { Email: firstAdmin.email, Password: firstAdmin.password });

  // The teammate's answer gets in while ours is on its way.
  await page.route("**/decision", async (route) => {
    await wheelhouse.api(`/inbox/${id}/decision`, "POST", { decision: "reject", message: "Not now" });
    await route.continue();
  });
  const [response] = await Promise.all([
    page.waitForResponse("**/decision"),
    page.getByRole("button", { name: "Allow once" }).click(),
  ]);
  expect(response.status()).toBe(409);
  await expect(page.getByRole("article")).toContainText("Rejected by Admin token");
  await expect(page.getByText("Not now")).toBeVisible();
  expect(existsSync(join(agents.project, "contested"))).toBe(false);
});

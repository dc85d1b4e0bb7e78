import { basename, join } from "node:path";
import { text } from "node:stream/consumers";
import { formatCost } from "@/lib/contracts/format";
import { projectDirectory, seedHistory, startOnHistory } from "@/lib/demo/history/seed-history";
import { startModel, withAgents } from "@/lib/testing/agents";
import { runClient } from "@/lib/testing/run-command";
import { createScratch, type Scratch } from "@/lib/testing/scratch";
import { expect, startTeam, test } from "./fixtures";

let history: Scratch;
let agents: Awaited<ReturnType<typeof withAgents>>;

test.use({ timezoneId: "Asia/Kathmandu" });
test.afterAll(() => history.close());
test.beforeAll(async () => {
  history = createScratch();
  const [home, model] = [history.directory(), await startModel(history)];
  await seedHistory(home, model.baseUrl, { sessions: 120, projects: 3, seed: 3 });
  agents = await withAgents(history, model, await startOnHistory(1, home, model.baseUrl));
});

const card = (page, name) => page.getByRole("region", { name, exact: true });
const tile = (page, label) =>
  page.locator("dl > div").filter({ has: page.getByText(label, { exact: true }) });

test("clicks narrow every figure down to the sessions behind it, and the view has a URL and an export", async ({
  page,
  scratch,
}) => {
  const { wheelhouse, visit } = await startTeam(scratch, page, 1, agents);
  const expectCostOf = async (query) =>
    expect(tile(page, "Cost")).toContainText(
      formatCost((await wheelhouse.api(`/stats?${query}`)).totals.cost),
    );
  await visit("/stats");
  await expect(page.getByLabel("Time zone")).toHaveValue(/Asia\/Kat/);
  await expect(tile(page, "Cost")).toContainText("on the period before");
  await page.getByRole("button", { name: "All", exact: true }).click();
  await page.getByLabel("Time zone").selectOption("America/Los_Angeles");
  await card(page, "By model").getByRole("button", { name: "Provider" }).click();
  await card(page, "By provider").getByRole("button", { name: "anthropic" }).click();
  await expectCostOf("provider=anthropic");

  const filter = "provider=anthropic&tz=America/Los_Angeles";
  const [{ key: day }] = (await wheelhouse.api(`/stats?${filter}`)).rows.toSorted((a, b) => b.cost - a.cost);
  await card(page, "Activity").getByRole("button", { name: "Table" }).click();
  await page.getByRole("row", { name: day }).getByRole("button").click();
  await expect(page).toHaveURL(new RegExp(`from=${day}&to=${day}`));
  await page.reload();
  await expectCostOf(`${filter}&from=${day}&to=${day}`);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    card(page, "All figures").getByRole("link", { name: "CSV" }).click(),
  ]);
  expect((await text(await download.createReadStream())).trim().split("\n").slice(1)).toEqual([
    expect.stringContaining(day),
  ]);

  await page.getByRole("button", { name: "Stop filtering by provider anthropic" }).click();
  const [{ session }] = (await wheelhouse.api(`/stats/sessions?tz=America/Los_Angeles&from=${day}&to=${day}`))
    .items;
  const costliest = card(page, "Costliest sessions").getByRole("listitem").first().getByRole("link");
  await expect(costliest).toHaveAttribute("href", `/sessions/${session.id}`);
  await costliest.click();
  await expect(page.getByRole("heading", { level: 1 })).toContainText(session.title);
});

test("an admin prices an unpriced model and sets a budget, which fills as an agent works", async ({
  page,
  scratch,
}) => {
  const { wheelhouse, visit } = await startTeam(scratch, page, 1, agents);
  await visit("/stats?days=all");
  const row = page.getByRole("row", { name: "github-copilot" });
  await expect(row).toContainText("unpriced");
  const recorded = await tile(page, "Cost").innerText();
  await page.getByRole("link", { name: "Prices" }).click();
  await page.getByRole("button", { name: "Set a price" }).click();
  for (const label of ["Input", "Output", "Cache read", "Cache write"])
    await page.getByLabel(label).fill("0.25");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("listitem", { name: "github-copilot" })).toContainText("≈ $");
  await visit("/stats?days=all");
  await expect(row).toContainText("unpriced≈ $");
  expect(await tile(page, "Cost").innerText()).toBe(recorded);

  await agents.run([{ text: "One." }]);
  await expect.poll(async () => (await wheelhouse.api("/stats?provider=scripted")).totals.calls).toBe(1);
  await page.getByRole("link", { name: "Budgets" }).click();
  await page.getByRole("button", { name: "New budget" }).click();
  await page.getByRole("button", { name: "A project" }).click();
  await page.getByLabel("Which project").selectOption({ label: basename(agents.project) });
  await page.getByLabel("US dollars a month").fill("0.01");
  await page.keyboard.press("Enter");
  await expect(card(page, "Monthly budgets")).toContainText("34%");
  await agents.run([{ text: "Two." }]);
  await expect(card(page, "Monthly budgets")).toContainText("68%");
});

test("wheelhouse stats takes opencode's flags, and says what is wrong", async ({ page, scratch }) => {
  const { wheelhouse } = await startTeam(scratch, page, 1, agents);
  const stats = (args, options?) =>
    runClient(wheelhouse, ["stats", ...args], { env: { TZ: "Asia/Tokyo" }, ...options });
  const json = async (args, options?) => JSON.parse(await stats([...args, "--json"], options));

  const printed = await stats([]);
  expect(printed).toContain(formatCost((await wheelhouse.api("/stats")).totals.cost));
  expect([/^Tool /m.test(printed), /^Model +Cost/m.test(printed)]).toEqual([true, false]);
  expect(await stats(["--models"])).toMatch(/github-copilot\S+ +unpriced/);

  const { from, to, totals, tools, models } = await json(["--days", "30", "--tools", "2", "--models", "1"]);
  expect(Date.parse(to) - Date.parse(from)).toBe(29 * 86_400_000);
  expect(totals).toMatchObject((await wheelhouse.api(`/stats?from=${from}&to=${to}&tz=Asia/Tokyo`)).totals);
  expect([tools.length, models.length]).toEqual([2, 1]);

  const directory = projectDirectory(agents.home, "storefront");
  const { id } = await agents.driver.call("GET", `/project/current?directory=${directory}`);
  const { cost } = (await wheelhouse.api("/stats?by=project")).rows.find(
    ({ label }) => label === "storefront",
  );
  for (const project of ["storefront", id, "", "."])
    expect((await json(["--project", project], { cwd: join(directory, ".git") })).totals.cost).toBe(cost);

  await expect(stats(["--project", "nowhere"])).rejects.toThrow("You see no project called nowhere.");
  await expect(stats(["--days", "-1"])).rejects.toThrow("Give a whole number");
  await expect(stats([], { env: { WHEELHOUSE_TOKEN: "wrong" } })).rejects.toThrow(
    "does not accept WHEELHOUSE_TOKEN",
  );
});

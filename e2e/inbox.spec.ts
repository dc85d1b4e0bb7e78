import { bash } from "@/lib/demo/scripted-model";
import { expect, open, startTeam, test } from "./fixtures";

test("a reason survives a new arrival and an input method's Enter, and reaches the agent", async ({
  page,
  scratch,
}) => {
  const { agents, visit } = await startTeam(scratch, page, 2);
  await visit("/inbox");
  const { prompt } = await agents.run([{ tools: [bash("rm -rf build")] }]);
  const card = page.getByRole("article").filter({ hasText: "rm -rf build" });
  await card.getByRole("button", { name: "Reject…" }).click();
  await page.keyboard.type("jk keep ");
  const placeBefore = await card.boundingBox();

  const later = await agents.run([{ tools: [bash(`echo \u202egnp.exe${"\n".repeat(40)}touch padded`)] }]);
  const laterCard = page.getByRole("article").last();
  await expect(laterCard).toContainText("echo U+202Egnp.exe‹39 blank lines›touch padded");
  expect(await card.boundingBox()).toEqual(placeBefore);

  // As Safari reports the Enter that confirms a candidate.
  await page.keyboard.insertText("构建");
  const browser = await page.context().newCDPSession(page);
  await browser.send("Input.dispatchKeyEvent", {
    type: "keyDown",
    key: "Enter",
    text: "\r",
    windowsVirtualKeyCode: 229,
  });
  await page.keyboard.type(" please");
  await page.keyboard.press("Enter");
  await expect(card).toContainText("Rejected by First admin");
  await expect.poll(() => agents.model.heard(prompt)).toContain("jk keep 构建 please");

  await agents.abort(later.id);
  await expect(laterCard).toContainText("No longer pending");
  await page.getByRole("button", { name: "Clear the handled ones" }).click();
  await expect(page.getByText("Nothing is waiting")).toBeVisible();
});

test("on a phone, a long command scrolls in its box and the buttons stay in view", async ({
  page,
  scratch,
}) => {
  await page.setViewportSize({ width: 375, height: 667 });
  const { agents, visit } = await startTeam(scratch, page, 1);
  const heredoc = `cat <<EOF\n${"a line\n".repeat(300)}the end\nEOF`;
  for (const command of [heredoc, `echo ${"x".repeat(5000)} the end`]) {
    await visit("/inbox");
    await agents.run([{ tools: [bash(command)] }]);
    const allow = page.getByRole("button", { name: "Allow once" });
    await expect(allow).toBeInViewport({ ratio: 1 });
    await expect(page.getByText("scroll to the end before you decide")).toBeVisible();
    const box = page.getByLabel("Request", { exact: true });
    await expect(async () => {
      await box.evaluate((element) => element.scrollTo(0, element.scrollHeight));
      await expect(box).toContainText("the end", { timeout: 500 });
    }).toPass();
    expect(await box.evaluate((element) => element.scrollWidth - element.clientWidth)).toBe(0);
    await allow.click();
    await expect(page.getByText("Allowed once")).toBeVisible();
  }
});

test("a question is answered in its transcript", async ({ page, scratch }) => {
  const { agents, visit, pathOf } = await startTeam(scratch, page, 1);
  const options = ["SQLite", "PostgreSQL"].map((label) => ({ label, description: "" }));
  const { id, prompt } = await agents.run([
    {
      tools: [
        {
          name: "question",
          input: { questions: [{ header: "Store", question: "Which database?", options }] },
        },
      ],
    },
  ]);
  await visit(await pathOf(id));
  await page.getByRole("button", { name: "Send answer" }).click();
  await expect(page.getByText("Answer each question first.")).toBeVisible();
  await page.getByLabel("PostgreSQL").check();
  await page.getByRole("button", { name: "Send answer" }).click();
  await expect(page.getByText("Done.")).toBeVisible();
  expect(agents.model.heard(prompt)).toMatch(/Which database\?.{1,8}PostgreSQL/);
});

test("tabs in the background leave room for more, and catch up when shown", async ({
  page,
  context,
  scratch,
}) => {
  const { agents, wheelhouse } = await startTeam(scratch, page, 2);
  // A headless browser never hides a tab by itself.
  const setHidden = (tab, value) =>
    tab.evaluate((hidden) => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);

  for (let count = 0; count < 7; count++) {
    const tab = count === 0 ? page : await context.newPage();
    await open(tab, `${wheelhouse.url}/inbox`);
    await setHidden(tab, true);
  }
  await agents.run([{ tools: [bash("echo while hidden")] }]);
  await expect.poll(async () => (await wheelhouse.api("/inbox")).total).toBe(1);
  await setHidden(page, false);
  await expect(page.getByRole("article")).toContainText("echo while hidden");
});

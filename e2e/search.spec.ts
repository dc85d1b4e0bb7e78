import { expect, open, startTeam, test, transcriptOf } from "./fixtures";

for (const dialect of [1, 2])
  test(`a word is found from the page and the palette, and opens its message, on opencode ${dialect}`, async ({
    page,
    scratch,
  }) => {
    const { agents, wheelhouse } = await startTeam(scratch, page, dialect);
    await agents.run([{ text: "The <b>wombat</b> burrows at dusk." }], { title: "Field notes" });
    await expect.poll(async () => (await wheelhouse.api("/search?q=dusk")).items).toHaveLength(1);

    await open(page, `${wheelhouse.url}/search`);
    await page.getByRole("searchbox").fill("womb");
    const hit = page.getByRole("list", { name: "Results" }).getByRole("link");
    await expect(hit).toContainText("The <b>wombat</b> burrows");
    await expect(hit.locator("mark")).toHaveText("wombat");
    await page.getByRole("combobox", { name: "State" }).selectOption("failed");
    await expect(page.getByText("Nothing matches")).toBeVisible();

    await page.keyboard.press("ControlOrMeta+k");
    await page.getByRole("dialog").getByRole("combobox").fill("burrows");
    await page.getByRole("option", { name: /at dusk/ }).click();
    await expect(page).toHaveURL(/\/sessions\/.*at=/);
    await expect(transcriptOf(page).getByText("burrows at dusk")).toBeInViewport();
  });

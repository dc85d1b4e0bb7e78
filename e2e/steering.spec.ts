import { existsSync } from "node:fs";
import { join } from "node:path";
import { preventPluginInstall } from "@/lib/demo/offline-home";
import { writeFiles } from "@/lib/demo/repository";
import { bash, task } from "@/lib/demo/scripted-model";
import { heldText, startAgents } from "@/lib/testing/agents";
import { onePixel, withMoreChoices } from "@/lib/testing/more-choices";
import { expect, startTeam, test, transcriptOf } from "./fixtures";

const promptBox = (page) => page.getByRole("textbox", { name: "Prompt" });
const button = (within, name: string) => within.getByRole("button", { name, exact: true });
const confirm = (page, name: string) => button(page.getByRole("dialog"), name).click();

async function choose(page, action: string): Promise<void> {
  await button(page, "More actions").click();
  await button(page, action).click();
}

async function chooseOn(page, text: string, action: string): Promise<void> {
  await button(transcriptOf(page).getByRole("article").filter({ hasText: text }), "Message actions").click();
  await button(page, action).click();
}

const allowingEdits = (config) => ({
  ...withMoreChoices(config),
  [config.permission ? "permission" : "permissions"]: undefined,
});

async function startShop(scratch, page, dialect) {
  const agents = await startAgents(scratch, dialect, allowingEdits);
  await preventPluginInstall(join(agents.project, ".opencode"));
  await writeFiles(agents.project, {
    ".opencode/commands/explain.md":
      "---\ndescription: Explains a thing\n---\nExplain this well: $ARGUMENTS\n",
    "src/basket.ts": "export const basket = [];\n",
  });
  const opencodeId = await agents.driver.createSession(agents.project, "Earlier work");
  const team = await startTeam(scratch, page, dialect, agents);

  async function ask(steps, answer: string): Promise<string> {
    const prompt = agents.promptFor([...steps, { text: answer }]);
    await promptBox(page).fill(prompt);
    await promptBox(page).press("Enter");
    await expect(transcriptOf(page).getByText(answer)).toBeVisible();
    await expect(page.locator("main header").getByText("Idle", { exact: true })).toBeVisible();
    await expect(promptBox(page)).toHaveValue("");
    return prompt;
  }
  return { ...team, opencodeId, ask };
}

for (const dialect of [1, 2]) {
  test(`a session is started and prompted, and no draft is lost or sent twice, on opencode ${dialect}`, async ({
    page,
    scratch,
  }) => {
    const { agents, wheelhouse, visit } = await startShop(scratch, page, dialect);
    const [box, transcript] = [promptBox(page), transcriptOf(page)];
    await visit("/sessions");
    await page.getByRole("link", { name: "New session" }).click();

    const prompt = agents.promptFor([{ text: "It is a basket." }]);
    await box.pressSequentially(`${prompt} @bask`);
    await expect(page.getByRole("option", { name: "@src/basket.ts", selected: true })).toBeVisible();
    await box.press("Tab");
    await box.pressSequentially("with @gen");
    await page.getByRole("option", { name: "@general" }).click();
    await page.getByRole("combobox", { name: "Agent" }).selectOption("plan");
    await page.getByRole("combobox", { name: "Model" }).selectOption("scripted/m2");
    await page.getByRole("combobox", { name: "Variant" }).selectOption("deep");
    await box.evaluate((element, base64) => {
      const clipboardData = new DataTransfer();
      const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
      clipboardData.items.add(new File([bytes], "dot.png", { type: "image/png" }));
      element.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, onePixel);
    await expect(page.getByRole("img", { name: "dot.png" })).toBeVisible();

    await test.step("the Enter of an input method sends nothing", async () => {
      for (const init of [{ isComposing: true }, { keyCode: 229 }])
        await box.dispatchEvent("keydown", { key: "Enter", bubbles: true, ...init });
      await expect(box).toBeEditable();
    });

    await test.step("the draft outlives a reload, and an answer that is lost on the way", async () => {
      await page.reload();
      await expect(box).toHaveValue(`${prompt} @src/basket.ts with @general `);
      await expect(page.getByRole("img", { name: "dot.png" })).toBeVisible();
      expect((await wheelhouse.api("/sessions")).items).toHaveLength(1);
      await page.route("**/api/sessions", (route) => route.fetch().then(() => route.abort()), { times: 1 });
      await button(page, "Send").click();
      await expect(page.getByRole("alert").getByText("Cannot reach Wheelhouse")).toBeVisible();
      await expect(box).toHaveValue(new RegExp(prompt));
    });

    await button(page, "Send").click();
    await expect(transcript.getByText("It is a basket.")).toBeVisible();
    expect((await wheelhouse.api("/sessions")).items).toHaveLength(2);
    await expect(transcript.getByText(prompt)).toHaveCount(1);
    await expect(transcript.getByText("First admin")).toBeVisible();
    await expect(transcript.getByRole("link", { name: "dot.png" })).toBeVisible();
    await expect(transcript.getByRole("article").last()).toContainText(/plan.*m2.*deep/);

    await test.step("a command completes, a double click sends it once, and Stop ends it", async () => {
      const held = heldText();
      await box.pressSequentially("/expl");
      await expect(page.getByRole("option", { name: /explain.*Explains a thing/ })).toBeVisible();
      await box.press("Enter");
      await box.pressSequentially(agents.promptFor([held]));
      await button(page, "Send").dblclick();
      held.write("Thinking about ");
      await expect(transcript.getByText("Thinking")).toBeVisible();
      await expect(page.getByText("1.1K of 200K tokens")).toBeVisible();
      await button(page, "Stop").click();
      await expect(transcript.getByText("Stopped before it finished.")).toBeVisible();
      await expect(transcript.getByText("Explain this well")).toHaveCount(1);
    });

    await box.fill("/explain !`touch ran`");
    await box.press("Enter");
    await expect(page.getByRole("alert").getByText("without asking")).toBeVisible();
    await expect(box).toHaveValue("/explain !`touch ran`");

    await box.fill(agents.promptFor([{ fail: { status: 400, message: "Your credit has run out" } }]));
    await box.press("Enter");
    await expect(transcript.getByText("Your credit has run out")).toHaveCount(1);

    if (dialect === 2) return;
    await wheelhouse.api(`${new URL(page.url()).pathname}/prompts`, "POST", { text: "Hello", agent: "lost" });
    await expect(transcript.getByText(/accepted the prompt, and then failed.*absent/)).toBeVisible();
  });

  test(`a transcript is explored, undone, forked, compacted and put away, on opencode ${dialect}`, async ({
    page,
    scratch,
  }) => {
    const { agents, wheelhouse, visit, pathOf, opencodeId, ask } = await startShop(scratch, page, dialect);
    const [transcript, dialog, outline] = [
      transcriptOf(page),
      page.getByRole("dialog"),
      page.getByRole("complementary", { name: "Outline" }),
    ];
    const notes = join(agents.project, "notes.txt");
    const path = await pathOf(opencodeId);
    await visit(path);
    // 2.x has this tool only as an experiment.
    const todos = {
      name: "todowrite",
      input: { todos: [{ content: "Weave the basket", status: "in_progress", priority: "high" }] },
    };
    const helper = task("Look around", agents.promptFor([{ text: "Nothing here." }]));
    const first = await ask(
      [{ tools: [bash("ls absent-folder"), helper, ...(dialect === 1 ? [todos] : [])] }],
      "The wombat is away.",
    );
    await ask(
      [
        {
          text: "A long way down.\n\n".repeat(60),
          tools: [{ name: "write", input: { filePath: notes, content: "Buy willow\n" } }],
        },
      ],
      "Notes written.",
    );
    await expect(page.getByText(/own, .* with subagents/)).toBeVisible();
    if (dialect === 1)
      await expect(outline.getByRole("region", { name: "Todos" })).toContainText("Weave the basket");

    await test.step("turns, find, errors, files and links", async () => {
      await outline.getByRole("button", { name: first }).click();
      await expect(transcript.getByText(first)).toBeInViewport();
      await button(page, "Errors 1").click();
      await expect(transcript.getByRole("article")).toHaveCount(1);
      await expect(transcript).toContainText("ls absent-folder");
      await button(page, "Files").click();
      await expect(page.getByRole("region", { name: "notes.txt" })).toContainText("Buy willow");
      await outline.getByRole("searchbox").fill("womb");
      await outline.getByRole("link", { name: "wombat" }).click();
      await expect(transcript.getByText("The wombat is away.")).toBeInViewport();
      await chooseOn(page, "The wombat is away.", "Link to this message");
      const link = await dialog.getByRole("textbox", { name: "Link" }).inputValue();
      await visit(link.slice(wheelhouse.url.length));
      await expect(transcript.getByText("The wombat is away.")).toBeInViewport();
      await visit(path);
    });

    await test.step("undo and redo show the files first", async () => {
      await choose(page, "Undo the last turn");
      await expect(dialog.getByRole("list", { name: "Restores 1 file" })).toHaveText("notes.txt");
      expect(existsSync(notes)).toBe(true);
      await confirm(page, "Undo");
      await button(transcript, "Redo").click();
      expect(existsSync(notes)).toBe(false);
      await expect(dialog.getByRole("list", { name: "Restores 1 file" })).toHaveText("notes.txt");
      await confirm(page, "Redo");
      await expect(button(transcript, "Redo")).toBeHidden();
      expect(existsSync(notes)).toBe(true);
    });

    await choose(page, "Continue in a terminal");
    await expect(dialog.getByRole("textbox").first()).toHaveValue(
      new RegExp(`^opencode ${dialect === 1 ? "attach" : "--server"} http.* --session ${opencodeId}$`),
    );
    await confirm(page, "Done");
    await choose(page, "Compact");
    await confirm(page, "Compact");
    await expect(transcript.getByText("Context compacted")).toBeVisible();

    await outline.getByRole("button", { name: first }).click();
    await chooseOn(page, "The wombat is away.", "Fork after this turn");
    await expect(page).not.toHaveURL(new RegExp(path));
    await expect(outline.getByRole("region", { name: "Turns" }).getByRole("button")).toHaveCount(1);
    const fork = new URL(page.url()).pathname;

    await choose(page, "Rename");
    await dialog.getByLabel("Title").fill("Second thoughts");
    await confirm(page, "Rename");
    await expect(page.getByRole("heading", { name: "Second thoughts" })).toBeVisible();
    await choose(page, "Archive");
    await expect(page.getByText("Archived", { exact: true })).toBeVisible();
    await visit("/sessions");
    await expect(page.getByRole("link", { name: "Earlier work" })).toBeVisible();
    await expect(page.getByRole("link", { name: "Second thoughts" })).toBeHidden();
    await page.getByRole("combobox", { name: "Archived or not" }).selectOption("true");
    await page.getByRole("link", { name: "Second thoughts" }).click();

    await choose(page, "Delete from the server");
    await confirm(page, "Delete");
    await expect(transcript.getByText("This is the archived copy.")).toBeVisible();
    await expect(promptBox(page)).toBeHidden();
    const share = await wheelhouse.api("/shares", "POST", { sessionId: fork.split("/")[2] });
    await choose(page, "Purge from the archive");
    await dialog.getByRole("checkbox", { name: "Also revoke 1 share" }).check();
    await confirm(page, "Purge");
    await expect(page.getByText("This session was purged")).toBeVisible();
    expect((await page.request.get(`${wheelhouse.url}/api/shares/${share.id}`)).status()).toBe(404);

    const { items } = await wheelhouse.api("/audit?limit=100");
    expect(items.filter(({ actorName }) => actorName === "First admin").map(({ action }) => action)).toEqual(
      expect.arrayContaining(
        ["prompt", "undo", "redo", "compact", "fork", "rename", "archive", "delete", "purge"].map(
          (step) => `session.${step}`,
        ),
      ),
    );
  });
}

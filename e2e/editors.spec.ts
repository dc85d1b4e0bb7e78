import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { preventPluginInstall } from "@/lib/demo/offline-home";
import { writeFiles } from "@/lib/demo/repository";
import { bash } from "@/lib/demo/scripted-model";
import { expect, navigate, startTeam, test } from "./fixtures";

async function startEditing(scratch, page, dialect, files = {}) {
  const team = await startTeam(scratch, page, dialect);
  const { agents, wheelhouse } = team;
  await preventPluginInstall(join(agents.project, ".opencode"));
  await writeFiles(agents.project, files);
  const sessionId = await agents.driver.createSession(agents.project, "First");
  await team.pathOf(sessionId);
  const checkoutId = (await wheelhouse.api("/projects")).items[0].checkouts[0].id;
  const dialog = page.getByRole("dialog");
  return {
    ...team,
    sessionId,
    dialog,
    state: page.getByRole("status", { name: "State" }),
    source: page.getByRole("textbox", { name: "Source" }),
    read: (path) => readFileSync(join(agents.project, path), "utf8"),
    edit: (path) => team.visit(`/agents/edit?in=${checkoutId}&path=${path}`),
    async choose(item) {
      await page.getByRole("button", { name: "More actions" }).click();
      await page.getByRole("button", { name: item }).click();
    },
    async save(inDiff) {
      await page.getByRole("button", { name: "Review and save" }).click();
      await expect(dialog.getByRole("figure", { name: "Diff" })).toContainText(inDiff);
      await dialog.getByRole("button", { name: "Save", exact: true }).click();
      await expect(dialog).toHaveCount(0);
    },
  };
}

for (const dialect of [1, 2] as const) {
  test(`opencode ${dialect}: a new agent and command go live and run, and the agent's deny rule holds`, async ({
    page,
    scratch,
  }) => {
    const { agents, visit, pathOf, sessionId, dialog, state, source, save } = await startEditing(
      scratch,
      page,
      dialect,
    );
    async function create(kind, name) {
      await page.getByRole("button", { name: `New ${kind}` }).click();
      await dialog.getByLabel("Name").fill(name);
      await dialog.getByRole("radio", { name: /Blank/ }).check();
      await dialog.getByRole("button", { name: "Continue" }).click();
      await expect(state).toHaveText("Not saved yet");
    }

    await visit("/agents");
    await expect(page.getByRole("region", { name: "From elsewhere" })).toContainText("Built in");
    await create("agent", "guarded");
    await page.getByLabel("Description").pressSequentially("Careful with: files");
    await page.getByLabel("Mode", { exact: true }).selectOption("primary");
    await page.getByLabel("Model").selectOption("scripted/m1");
    await page.getByLabel("Variant").selectOption("high");
    await page.getByLabel("Temperature").pressSequentially("0.25");
    await page.getByLabel("Prompt").fill("You are the guarded agent.");
    for (const [pattern, effect] of [
      ["touch *", "allow"],
      ["touch secret*", "deny"],
    ]) {
      await page.getByLabel("Pattern of a new rule").fill(pattern);
      await page.getByLabel("Effect of a new rule").selectOption(effect);
      await page.getByRole("button", { name: "Add rule" }).click();
    }
    await expect(source).toContainText('description: "Careful with: files"');
    await page.getByLabel("Command or path to try").fill("touch open && touch secret");
    await expect(page.getByRole("status", { name: "Verdict" })).toContainText(
      /^Denied.*touch secret\*: deny, in this file/,
    );
    await save("+temperature: 0.25");
    await expect(state).toHaveText("SavedLive");

    await navigate(page, "Commands");
    await create("command", "mark");
    const prompt = agents.promptFor([
      { tools: [bash("touch secret")] },
      { tools: [bash("touch open")] },
      { text: "Marked." },
    ]);
    await page.getByLabel("Agent", { exact: true }).selectOption("guarded");
    await page.getByLabel("Template").fill(`${prompt} for $1 !\`touch ran\``);
    await page.getByLabel("Try it with arguments").fill("today");
    await expect(page.getByRole("figure", { name: "What the agent gets" })).toHaveText(
      `${prompt} for today touch ran`,
    );
    await page.getByLabel("Template").fill(`${prompt} for $1`);
    await save("+agent: guarded");
    await expect(state).toHaveText("SavedLive");

    await agents.driver.session(
      "POST",
      sessionId,
      "/command",
      dialect === 1 ? { command: "mark", arguments: "today" } : { name: "mark", text: "today" },
    );
    await visit(await pathOf(sessionId));
    await expect(page.getByText("Marked.")).toBeVisible();
    expect(["secret", "open", "ran"].filter((name) => existsSync(join(agents.project, name)))).toEqual([
      "open",
    ]);
    expect(agents.model.heard(prompt)).toContain("You are the guarded agent.");
    await navigate(page, "Agents");
    await expect(page.getByRole("link", { name: /guarded/ })).toContainText("3 calls");
  });
}

const path = ".opencode/agents/helper.md";

test("the form and the source are one text, and a draft survives a reload and a change by someone else", async ({
  page,
  scratch,
}) => {
  const text =
    '\uFEFF---\r\n# ours\r\nsteps: 5 # few\r\nteam: x\r\nmode: all\r\npermission:\r\n  bash:\r\n    "rm *": deny\r\n    "*": allow\r\n---\r\nOne.\r\n\r\n\r\n\r\n\r\nTwo.';
  const { agents, dialog, state, source, read, edit, save, choose } = await startEditing(scratch, page, 2, {
    [path]: text,
  });
  await edit(path);
  await expect(page.getByRole("list", { name: "Permission rules" })).toContainText(
    "Never applies, because bash *: allow comes later",
  );
  await page.getByLabel("Command or path to try").fill("rm x");
  await expect(page.getByRole("status", { name: "Verdict" })).toContainText(
    /^Allowed.*\*: allow, in this file/,
  );

  await source.getByText("steps").click();
  await page.keyboard.press("Home");
  await page.keyboard.type("hidden: true\n");
  await expect(page.getByRole("checkbox", { name: /Hidden/ })).toBeChecked();
  await page.getByLabel("Step limit").fill("7");
  await expect(source).toContainText("steps: 7 # few");
  await page.reload();
  await expect(page.getByLabel("Step limit")).toHaveValue("7");

  await writeFiles(agents.project, { [path]: text.replace("Two", "Theirs") });
  await page.getByRole("button", { name: "Compare…" }).click();
  await dialog.getByRole("button", { name: "On the server" }).click();
  await expect(dialog).toContainText("Theirs.");
  await dialog.getByRole("button", { name: "Combine both" }).click();
  await dialog.getByRole("button", { name: "Save", exact: true }).click();
  await expect(state).toHaveText("SavedLive");
  expect(read(path)).toBe(text.replace("steps: 5", "hidden: true\r\nsteps: 7").replace("Two", "Theirs"));

  await choose("History");
  await dialog.getByRole("button", { name: /Outside Wheelhouse/ }).click();
  await dialog.getByRole("button", { name: "Restore this text" }).click();
  await save("-hidden: true");
  expect(read(path)).toBe(text.replace("Two", "Theirs"));
});

test("opencode 1: a broken file opens as source and is fixed, copied, renamed, deleted and restored", async ({
  page,
  scratch,
}) => {
  const broken = "---\npermission:\n  bash:\n    *: deny\n---\nHelp.\n";
  const { agents, visit, dialog, state, read, save, choose } = await startEditing(scratch, page, 1, {
    [path]: broken,
  });
  await visit("/agents");
  await page
    .getByRole("list", { name: "Agents" })
    .getByRole("link", { name: /helper.*Line 4.*ignore the whole frontmatter/ })
    .click();
  await expect(page.getByLabel("Description")).toHaveCount(0);
  await page.getByRole("button", { name: "Quote the pattern" }).click();
  await save('+    "*": deny');
  await expect(state).toHaveText("SavedLive");

  await choose("Duplicate…");
  await dialog.getByRole("button", { name: "Continue" }).click();
  await expect(state).toHaveText("Not saved yet");
  await save("+Help.");
  await choose("Rename…");
  await dialog.getByLabel("Name").fill("team/审查");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("team/审查");
  await choose("Disable…");
  await dialog.getByRole("button", { name: "Save", exact: true }).click();
  await expect(state).toHaveText("SavedDisabled");
  const copy = ".opencode/agents/team/审查.md";
  const before = read(copy);

  await choose("Delete…");
  await dialog.getByRole("button", { name: "Delete" }).click();
  await page.getByRole("link", { name: "Restore" }).click();
  expect(existsSync(join(agents.project, copy))).toBe(false);
  await save("+disable: true");
  expect(read(copy)).toBe(before);
});

test("opencode 1: a request becomes a rule, and a reload names what it stops", async ({ page, scratch }) => {
  const { agents, visit, wheelhouse, dialog, state, save } = await startEditing(scratch, page, 1);
  await agents.run([{ tools: [bash("git status --short")] }], { title: "Look around" });
  await visit("/inbox");
  await page.getByRole("link", { name: "Make this a rule" }).click();
  const verdict = page.getByRole("status", { name: "Verdict" });
  await expect(verdict).toContainText(/^Asks.*inherited/);
  await page.getByRole("button", { name: "Always allow" }).click();
  await expect(verdict).toContainText(/^Allowed/);
  await save('+    "git status *": allow');
  await expect(state).toHaveText("SavedNot live");
  expect((await wheelhouse.api("/inbox")).items).toHaveLength(1);

  await page.getByRole("button", { name: "Reload now…" }).click();
  await expect(dialog.getByRole("listitem")).toHaveText("Look aroundloses its request");
  await dialog.getByRole("button", { name: "Stop and reload" }).click();
  await expect(state).toHaveText("SavedLive");
  const { prompt } = await agents.run([{ tools: [bash("git status --branch")] }]);
  await expect.poll(() => agents.model.heard(prompt)).toContain("On branch main");
});

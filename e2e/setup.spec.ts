import { readFileSync } from "node:fs";
import { join } from "node:path";
import { preventPluginInstall } from "@/lib/demo/offline-home";
import { createRepository, writeFiles } from "@/lib/demo/repository";
import { bash } from "@/lib/demo/scripted-model";
import { startAgents } from "@/lib/testing/agents";
import { greetingOfStub, stubCommand } from "@/lib/testing/mcp";
import { expect, navigate, startTeam, test } from "./fixtures";

const withoutRules = () => ({ permission: undefined, permissions: undefined });

async function startSetup(scratch, page, dialect, files = {}) {
  const team = await startTeam(scratch, page, dialect, await startAgents(scratch, dialect, withoutRules));
  const { agents, wheelhouse } = team;
  await preventPluginInstall(join(agents.project, ".opencode"));
  await writeFiles(agents.project, files);
  await team.pathOf(await agents.driver.createSession(agents.project, "First"));
  const checkoutId = (await wheelhouse.api("/projects")).items[0].checkouts[0].id;
  const dialog = page.getByRole("dialog");
  const press = (name, within = page) => within.getByRole("button", { name, exact: true }).click();
  const reloaded = () =>
    expect
      .poll(async () => (await wheelhouse.api(`/checkouts/${checkoutId}/definitions/live`)).reload)
      .toBeNull();
  return {
    ...team,
    dialog,
    press,
    reloaded,
    row: (name) => page.getByRole("listitem", { name }),
    read: (path) => readFileSync(join(agents.project, path), "utf8"),
    openTab: (tab) => team.visit(`/setup${tab}?in=${checkoutId}`),
    async write() {
      await dialog.getByRole("button", { name: /^Write \d+ files?$/ }).click();
      await expect(dialog).toContainText("Written");
      await expect(dialog).not.toContainText("Failed");
      await press("Done");
      await reloaded();
    },
    async save() {
      await press("Review and save");
      await press("Save", dialog);
      await expect(dialog).toHaveCount(0);
    },
  };
}

for (const dialect of [1, 2] as const) {
  test(`opencode ${dialect}: an MCP server is added and called, and a preset makes the server ask`, async ({
    page,
    scratch,
  }) => {
    const { agents, visit, openTab, dialog, press, row, write, reloaded } = await startSetup(
      scratch,
      page,
      dialect,
    );
    await openTab("/inventory");
    await press("Add server");
    await dialog.getByLabel("Name").fill("stub");
    await dialog.getByLabel("Command").fill(stubCommand);
    await dialog.getByLabel("Environment").fill("GREETED=team");
    await press("Add", dialog);
    await expect(row("stub")).toContainText("Connected");
    await reloaded();
    const greet = await greetingOfStub(agents);
    const { id, prompt } = await agents.run([{ tools: [greet, bash("true")] }, { text: "Greeted." }]);
    await expect.poll(() => agents.model.heard(prompt)).toContain("Hello, team");
    await expect.poll(() => agents.isAtWork(id)).toBe(false);
    await press("Disable");
    await press("Disable", dialog);
    await expect(row("stub")).toContainText(/Disabled.*1 call/);
    await reloaded();

    await visit("/inbox");
    await page.getByRole("link", { name: "apply a permission preset" }).click();
    await press("Preview", row("Ask before shell and edits"));
    await expect(dialog.getByRole("figure", { name: "Diff" })).toContainText('"ask"');
    await write();
    await agents.run([{ tools: [bash("echo asked")] }]);
    await navigate(page, "Inbox");
    await expect(page.getByRole("main")).toContainText("echo asked");
  });

  test(`opencode ${dialect}: a config is edited around its secret, and the system prompt is replaced`, async ({
    page,
    scratch,
  }) => {
    const config =
      '{\n  "$schema": "https://opencode.ai/config.json",\n  // Ours.\n  "provider": { "x": { "options": { "apiKey": "hunter" } } }\n}\n';
    const { agents, openTab, dialog, press, row, read, write, save, reloaded } = await startSetup(
      scratch,
      page,
      dialect,
      {
        "opencode.jsonc": config,
        ".opencode.json": "{}",
        "AGENTS.md": "Wombat rules.\n",
      },
    );
    const source = page.getByRole("textbox", { name: "Source" });
    await openTab("");
    await expect(page.getByRole("main")).toContainText(".opencode.json is not read");
    await page.getByRole("link", { name: "Open opencode.jsonc" }).click();
    await source.getByText("// Ours.").click();
    await expect(source).not.toContainText("hunter");
    await page.keyboard.press("End");
    await page.keyboard.type('\n"usern');
    await page.getByRole("option", { name: "username" }).click();
    await expect(source).toContainText('"username":');
    await page.keyboard.type('"team",');
    await save();
    expect(read("opencode.jsonc")).toBe(config.replace("Ours.", 'Ours.\n  "username": "team",'));
    await reloaded();
    await openTab("");
    await expect(page.getByRole("region", { name: "In force" })).toContainText(/usernameteamProject/);
    await openTab("/instructions");
    await expect(row("AGENTS.md")).toContainText(/Loaded.*about \d+ tokens/);

    await openTab("/prompt");
    await press("Add the plugin");
    await write();
    await press("New replacement");
    await dialog.getByLabel("Name").fill("small");
    await press("Continue");
    await source.fill('---\nmodel: "scripted/*"\n---\nBe terse.\n');
    await save();
    await reloaded();
    const { prompt } = await agents.run([{ text: "Yes." }]);
    await expect
      .poll(() => agents.model.heard(prompt))
      .toMatch(/"system","content":"Be terse\..*Wombat rules/);
    await openTab("/prompt");
    await expect(page.getByRole("main")).toContainText("opening was replaced. small.md");
    await row("1. Opening").getByRole("button").click();
    await expect(row("1. Opening")).toContainText("Be terse.");
  });
}

test("Claude Code's agent is imported once, copied to another checkout, and its drift shows", async ({
  page,
  scratch,
}) => {
  const { agents, pathOf, openTab, dialog, press, row, read, write } = await startSetup(scratch, page, 1, {
    ".claude/agents/review.md":
      "---\nname: reviewer\ndescription: Reviews\ntools: Read\nmodel: sonnet\nhooks: x\n---\nReview it.\n",
  });
  const other = await createRepository(scratch.directory("other"), "other");
  await preventPluginInstall(join(other, ".opencode"));
  await pathOf(await agents.driver.createSession(other, "Second"));
  const path = ".opencode/agents/reviewer.md";

  await openTab("/import");
  await page.getByLabel("In place of Sonnet").selectOption("scripted/m1");
  await page
    .getByLabel("Memory notes")
    .setInputFiles({ name: "habits.md", mimeType: "text/markdown", buffer: Buffer.from("Use tabs.") });
  await press("Preview the import");
  await expect(dialog).toContainText("no equivalent of: hooks");
  await write();
  expect(read(path)).toContain("model: scripted/m1");
  expect(read(".opencode/memory/habits.md")).toBe("Use tabs.\n");
  await press("Preview the import");
  await expect(dialog).toContainText("Up to date");
  await press("Done");

  await page.getByRole("link", { name: "Across the team" }).click();
  await press("Copy to…");
  await press("Select all");
  await press("Preview");
  await write();
  expect(readFileSync(join(other, path), "utf8")).toBe(read(path));
  await press("Compare with other checkouts");
  await expect(row(path)).toContainText("The same in 1 other checkout");
  await writeFiles(other, { [path]: `${read(path)}And more.\n` });
  await press("Compare with other checkouts");
  await expect(row(path)).toContainText("differs");
});

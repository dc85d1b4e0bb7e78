import { describe, expect, test } from "vitest";
import { switchMcpEntry, writeMcpEntry } from "@/lib/contracts/definitions/mcp-entries";
import { tryRules } from "@/lib/contracts/definitions/try-rules";
import { importSchema } from "@/lib/contracts/setup";
import { task } from "@/lib/demo/scripted-model";
import { openProject } from "@/lib/testing/edited-project";
import { fakeSecrets } from "@/lib/testing/fake-secrets";
import { followedServer } from "@/lib/testing/followed-server";
import { greetingOfStub, stubCommand } from "@/lib/testing/mcp";
import { requirePlace } from "../definitions/places";
import { getRevision, listRevisions } from "../definitions/revisions";
import { importClaude } from "./claude/import-claude";
import { copyToMany, findCopies } from "./copies";
import { readInstructions } from "./instructions";
import { readInventory } from "./inventory";
import { readSettings } from "./settings";
import { installPromptPlugin, readSystemPrompt } from "./system-prompt";

const schema = '"$schema": "https://opencode.ai/config.json"';

const claudeFiles = {
  ".claude/agents/review.md":
    "\uFEFF---\r\nname: reviewer\r\ndescription: Use when: reviewing. Example: user: look\r\ntools: Read, Grep, Bash(git diff:*), mcp__docs\r\nmodel: sonnet\r\ncolor: blue\r\nhooks: x\r\n---\r\nReview it.\r\n",
  ".claude/agents/plan.md":
    "---\nname: plan\ndescription: Plans\ndisallowedTools: [Write, 'Bash(rm:*)']\n---\nPlan it.\n",
  ".claude/agents/mine.md": "---\nname: mine\ndescription: Claude's\n---\nTheirs.\n",
  ".opencode/agents/mine.md": "---\ndescription: Ours\n---\nOurs.\n",
  ".claude/commands/git/fix.md": "---\ndescription: Fixes\nargument-hint: [a] [b]\n---\nFix $0 in $1\n",
  "CLAUDE.md": "Wombat rules. See @docs/style.md, not `@docs/code.md`, and @~/own.md\n",
  "docs/style.md": "Quokka style, and @more.md\n",
  "docs/more.md": "Numbat more.\n",
  "docs/code.md": "Never loaded.\n",
  ".claude/rules/api.md": "---\npaths: src/**\n---\nBilby rule.\n",
  ".claude/settings.json": '{"hooks": {}}',
  // biome-ignore lint/suspicious/noTemplateCurlyInString: Claude Code's own syntax
  ".mcp.json": '{"mcpServers": {"docs": {"command": "true", "env": {"A": "${A:-b}"}}}}',
};

describe.each([1, 2])("setup on opencode %i", (dialect) => {
  // Over the network, where files go through the server.
  const world = followedServer(dialect, "sqlite");

  /** What the model was sent for a prompt in this project. */
  async function heardIn({ directory }, steps = [{ text: "Done." }]) {
    const { id, prompt } = await world.agents.run(steps, { directory });
    await world.settled(id, steps.length);
    return world.agents.model.heard(prompt);
  }

  test("settings name their layer, and a config's secrets are neither shown nor touched", async () => {
    const original = `{\n  ${schema},\n  // Keep me.\n  "share": "manual",\n  "provider": {\n    "x": {\n      "options": {\n        "apiKey": "hunter"\n      }\n    }\n  }\n}\n`;
    const project = await openProject(world, {
      ".opencode/opencode.jsonc": original,
      ".opencode.json": "{}",
    });
    const found = await readSettings(world.app, project.id);
    expect(found.settings).toContainEqual(
      expect.objectContaining({ key: "share", value: "manual", layer: ".opencode" }),
    );
    expect(found.settings.find(({ key }) => key.startsWith("model")).layer).toBe("global");
    expect(found.ignored).toMatchObject([{ path: ".opencode.json" }]);

    const path = ".opencode/opencode.jsonc";
    const { text } = await project.open(path);
    await expect(project.save(path, text.replace('"manual"', /"⟦.*⟧"/.exec(text)[0]))).rejects.toThrow(
      /where it would show/,
    );
    await expect(project.save(path, text.replace('"manual",', '"manual"'))).rejects.toThrow(/not valid JSON/);
    if (dialect === 1)
      await expect(project.save(path, text.replace("manual", "never"))).rejects.toThrow(
        /“share” must be one of/,
      );
    await project.save(path, text.replace('⟧"', '⟧",\n        "timeout": 5'));
    expect(project.read(path)).toBe(original.replace('"hunter"', '"hunter",\n        "timeout": 5'));
    const [latest] = (await listRevisions(world.app, project.id, { path, limit: 5 })).items;
    expect(JSON.stringify([found, text, await getRevision(world.app, project.id, latest.id)])).not.toContain(
      "hunter",
    );
  });

  test("an MCP server is added, called, counted and switched off", async () => {
    const project = await openProject(world);
    const entry = {
      name: "stub",
      type: "local",
      target: stubCommand,
      pairs: "GREETED=team",
    };
    const listed = async () => (await readInventory(world.app, project.id)).mcp;
    await project.save("opencode.json", writeMcpEntry("", dialect, entry, true));
    await expect.poll(listed).toMatchObject([{ name: "stub", status: "connected", calls: 0 }]);
    const call = await greetingOfStub(world.agents, project.directory);
    expect(await heardIn(project, [{ tools: [call] }, { text: "Done." }])).toContain("Hello, team");
    await project.save(
      "opencode.json",
      switchMcpEntry((await project.open("opencode.json")).text, dialect, "stub", false),
    );
    await expect.poll(listed).toMatchObject([{ status: "disabled", calls: 1 }]);
    expect(project.read("opencode.json")).toContain('"GREETED": "team"');
  });

  test("the instructions said to be loaded are the ones that the model gets", async () => {
    const files = {
      "CLAUDE.md": "Claude text",
      "CONTEXT.md": "Context text",
      "docs/a.md": "Listed text",
      "docs/b.txt": "Other text",
    };
    const project = await openProject(world, {
      ...files,
      "opencode.json": `{${schema}, "instructions": ["docs/*.md", "none.md"]}`,
    });
    const { items } = await readInstructions(world.app, project.id);
    const heard = await heardIn(project);
    expect(items.map(({ path }) => path)).toEqual(["CLAUDE.md", "CONTEXT.md", "docs/a.md", "none.md"]);
    for (const { path, isLoaded } of items) expect(isLoaded, path).toBe(heard.includes(files[path] ?? path));
  });

  test("the model gets the replaced opening with all the rest, and an agent keeps its own", async () => {
    const project = await openProject(world, {
      "AGENTS.md": `Wombat rules ${fakeSecrets.openai}`,
      ".opencode/agents/general.md": "---\nmode: subagent\n---\nYou are opencode's helper.\n",
      ".opencode/system-prompts/all.md": '---\nmodel: "*"\n---\nToo general.\n',
      ".opencode/system-prompts/small.md":
        '\uFEFF---\r\nmodel: "scripted/m*"\r\n---\r\nBe a terse $& agent.\r\n',
    });
    const opening = /"system","content":"(.{30})/.exec(await heardIn(project))[1];
    await installPromptPlugin(world.app, project.id, { apply: true });
    await expect
      .poll(async () => (await readInventory(world.app, project.id)).plugins)
      .toMatchObject([{ name: "wheelhouse-prompt.js" }]);
    await expect.poll(async () => (await project.live()).reload).toBeNull();
    const heard = await heardIn(project);
    expect(heard).toMatch(/"system","content":"Be a terse \$& agent\./);
    expect(heard).not.toContain(opening);
    for (const kept of ["Wombat rules", "<env>", "<available_skills>"]) expect(heard).toContain(kept);
    const { last, replacements } = await readSystemPrompt(world.app, project.id);
    expect(replacements.map(({ model }) => model)).toEqual(["*", "scripted/m*"]);
    expect(last).toMatchObject({ outcome: "replaced", file: "small.md", model: "scripted/m1" });
    expect(last.sections.map(({ title }) => title)).toEqual(
      expect.arrayContaining(["Opening", "Environment", "Skills", "Instructions: AGENTS.md"]),
    );
    expect(JSON.stringify(last)).not.toContain(fakeSecrets.openai);

    const errand = world.agents.promptFor([{ text: "Helped." }]);
    await heardIn(project, [{ tools: [task("Help", errand)] }, { text: "Done." }]);
    expect(world.agents.model.heard(errand)).toContain("You are opencode's helper.");
  });

  test("an import keeps limits, overwrites nothing, and a second one changes nothing", async () => {
    const project = await openProject(world, claudeFiles);
    const run = (apply) =>
      importClaude(
        world.app,
        project.id,
        importSchema.parse({
          apply,
          models: { sonnet: "scripted/m1" },
          memory: [{ name: "My note.md", text: "Dingo memory" }],
        }),
      );
    const preview = await run(false);
    expect(() => project.read("AGENTS.md")).toThrow();
    expect(JSON.stringify(preview.items.map(({ notes }) => notes))).toMatch(
      /equivalent of: hooks[\s\S]*argument-hint[\s\S]*outside the checkout[\s\S]*Hooks have no/,
    );
    expect((await run(true)).items.filter(({ state }) => state === "failed")).toEqual([]);
    for (const [path, text] of Object.entries(claudeFiles)) expect(project.read(path)).toBe(text);
    await project.reaches(".opencode/agents/reviewer.md", "live");
    await project.reaches(".opencode/commands/git/fix.md", "live");
    await expect
      .poll(async () => (await readInventory(world.app, project.id)).mcp)
      .toMatchObject([{ name: "docs", status: "disabled" }]);
    expect(project.read(".opencode/commands/git/fix.md")).toContain("Fix $1 in $2");

    const { definitions, home } = await (
      await requirePlace(world.app, project.id, "see")
    ).workspace.readCatalogue(project.directory);
    const effectsOf = (agent, ...calls) =>
      calls.map(
        ([tool, input]) =>
          tryRules(definitions.find(({ name }) => name === agent).rules, tool, input, {
            dialect,
            directory: project.directory,
            home,
          }).effect,
      );
    expect(
      effectsOf(
        "reviewer",
        ["read", "a.ts"],
        ["read", ".env"],
        ["bash", "git diff x"],
        ["bash", "ls"],
        ["edit", "a.ts"],
        ["docs_find", "*"],
        ["other_find", "*"],
        ["task", "general"],
      ),
    ).toEqual(["allow", "ask", "ask", "deny", "deny", "allow", "deny", "deny"]);
    expect(effectsOf("claude-plan", ["edit", "a.ts"], ["bash", "rm x"], ["bash", "ls"])).toEqual([
      "deny",
      "deny",
      "ask",
    ]);
    const heard = await heardIn(project);
    for (const word of ["Wombat", "Quokka", "Numbat", "Bilby", "Dingo"]) expect(heard).toContain(word);
    expect(heard).not.toContain("Never loaded");
    expect((await run(true)).items.filter(({ state }) => state !== "same" && state !== "skipped")).toEqual(
      [],
    );
  });

  test("an import leaves alone an MCP server that another config file defines", async () => {
    const own = `{${schema}, "mcp": {"docs": {"type": "local", "command": ["true"], "enabled": false}}}`;
    const project = await openProject(world, {
      "opencode.json": own,
      ".opencode/opencode.json": `{${schema}}`,
      ".mcp.json": '{"mcpServers": {"docs": {"command": "false"}}}',
    });
    const { items } = await importClaude(world.app, project.id, importSchema.parse({ apply: false }));
    expect(items).toMatchObject([{ state: "same", notes: ["docs is there already."] }]);
  });

  test("a skill is copied with its files to many checkouts, each with its own result, and drift shows", async () => {
    const [path, skill] = [
      ".opencode/skills/ship/SKILL.md",
      "---\nname: ship\ndescription: Ships\n---\nRun the list.\n",
    ];
    const source = await openProject(world, {
      [path]: skill,
      ".opencode/skills/ship/list.txt": "One\n",
      ".opencode/skills/ship/key.txt": fakeSecrets.openai,
    });
    const [same, drifted, empty] = [
      await openProject(world, { [path]: skill.replaceAll("\n", "\r\n") }),
      await openProject(world, { [path]: `${skill}More.\n` }),
      await openProject(world),
    ];
    const sameness = async () =>
      Object.fromEntries(
        (await findCopies(world.app, source.id)).items[0].copies.map(({ placeId, isSame }) => [
          placeId,
          isSame,
        ]),
      );
    expect(await sameness()).toEqual({ [same.id]: true, [drifted.id]: false });
    const { items } = await copyToMany(world.app, source.id, {
      what: { path },
      targets: [same.id, drifted.id, empty.id, "absent"],
      apply: true,
    });
    expect(items.filter(({ from }) => from === path).map(({ state }) => state)).toEqual([
      "same",
      "written",
      "written",
      "skipped",
    ]);
    expect(await sameness()).toEqual({ [same.id]: true, [drifted.id]: true, [empty.id]: true });
    expect(empty.read(".opencode/skills/ship/list.txt")).toBe("One\n");
    expect(() => empty.read(".opencode/skills/ship/key.txt")).toThrow();
  });
});

import { describe, expect, test } from "vitest";
import { fillArguments } from "@/lib/contracts/definitions/expand-command";
import { globalPlaceId } from "@/lib/contracts/definitions/paths";
import { bash } from "@/lib/demo/scripted-model";
import { openProject } from "@/lib/testing/edited-project";
import { followedServer } from "@/lib/testing/followed-server";
import { deleteDefinition, editDefinition, saveDefinition } from "./change-definitions";
import { offerRule } from "./offer-rule";
import { draftOverride, readLive } from "./read-live";
import { listDefinitionUsage } from "./read-usage";
import { planReload, reloadNow } from "./reloads";

const path = ".opencode/agents/helper.md";
const agent = (...lines) => `---\n${lines.join("\n")}\n---\nHelp.\n`;

describe.each([1, 2])("what is live on opencode %i", (dialect) => {
  const world = followedServer(dialect, "sqlite", undefined, true);

  test("follows every field that is saved, a skill's description with a colon too", async () => {
    const skill = ".opencode/skills/s/SKILL.md";
    const project = await openProject(world, { [skill]: "---\nname: s\n---\nSteps\n" });
    const fields = [
      "description: d",
      "mode: subagent",
      "model: scripted/m1",
      "variant: high",
      "temperature: 0.2",
      "steps: 3",
      'color: "#112233"',
      "hidden: true",
    ];
    await project.save(path, agent(...fields, "permission:", "  read:", '    "~/x": deny'));
    await project.reaches(path, "live");
    await editDefinition(world.app, project.id, {
      ...(await project.current(skill)),
      set: { description: "Use when: testing" },
    });
    await project.reaches(skill, "live");
    await editDefinition(world.app, project.id, { ...(await project.current(path)), set: { disable: true } });
    await project.reaches(path, "off");
    expect((await project.live()).models).toEqual([
      { id: "scripted/m1", context: 200_000, variants: ["low", "medium", "high"] },
    ]);
  });

  test("names the origin of the rest, and an override keeps their prompts", async () => {
    const config = { $schema: "x", agent: { typed: { prompt: "From JSON", permission: { edit: "deny" } } } };
    const project = await openProject(world, { "opencode.json": JSON.stringify(config) });
    await saveDefinition(world.app, globalPlaceId(world.serverId), {
      path: "commands/shared.md",
      version: null,
      text: "Hi",
    });
    const origins = async () =>
      (await project.live()).others.map(({ name, origin, path }) => `${name} ${origin} ${path}`);
    await expect
      .poll(origins)
      .toEqual(
        expect.arrayContaining([
          "explore built-in null",
          "typed config opencode.json",
          "shared global commands/shared.md",
        ]),
      );
    await expect
      .poll(
        async () =>
          (await readLive(world.app, globalPlaceId(world.serverId))).files["commands/shared.md"].state,
      )
      .toBe("live");

    for (const [name, prompt] of [
      ["typed", "From JSON"],
      ["explore", "file search"],
    ]) {
      const { text } = await draftOverride(world.app, project.id, { kind: "agent", name });
      expect(text).toContain(prompt);
      await project.save(`.opencode/agents/${name}.md`, text);
      await project.reaches(`.opencode/agents/${name}.md`, "live");
    }
  });

  test("a command is filled in as its preview says, and use is counted", async () => {
    const template = "Fill [$2] [$1] [$3] [$ARGUMENTS]";
    const project = await openProject(world, {
      ".opencode/commands/fill.md": template,
      ".opencode/skills/s/SKILL.md": "---\nname: s\ndescription: d\n---\nSteps",
    });
    await project.reaches(".opencode/commands/fill.md", "live");
    const { id } = await world.agents.run(
      [{ tools: [{ name: "skill", input: { [dialect === 1 ? "name" : "id"]: "s" } }] }],
      { directory: project.directory },
    );
    await world.settled(id, 2);
    const typed = `one "two words" three 'and four'`;
    await world.agents.driver.session(
      "POST",
      id,
      "/command",
      dialect === 1 ? { command: "fill", arguments: typed } : { name: "fill", text: typed },
    );
    await world.settled(id, 3);
    expect((await world.server.messages(id)).findLast(({ role }) => role === "user").parts[0].text).toBe(
      fillArguments(template, typed),
    );

    await world.agents.fork(id);
    const usage = async () =>
      (await listDefinitionUsage(world.app, project.id)).items.map(({ name, uses }) => `${name} ${uses}`);
    await expect.poll(usage).toEqual(["build 3", ...(dialect === 1 ? ["fill 1"] : []), "s 1"]);
  });

  test("a save stops nothing that runs or waits", async () => {
    const project = await openProject(world, { [path]: agent("description: old") });
    const { id } = await world.agents.run([{ tools: [bash("git status")] }], {
      directory: project.directory,
      title: "Busy",
    });
    const request = await world.requestOf(id);
    expect(await offerRule(world.app, request.id)).toMatchObject({
      checkoutId: project.id,
      agent: "build",
      patterns: ["git status *"],
    });
    await project.save(path, agent("description: new"));
    await project.reaches(path, dialect === 1 ? "not-live" : "live");
    if (dialect === 1) {
      expect((await planReload(world.app, project.id)).atWork).toMatchObject([
        { title: "Busy", waiting: true },
      ]);
      await expect(reloadNow(world.app, project.id, [])).rejects.toThrow(/would also stop “Busy”/);
    }
    await world.restartWheelhouse();
    await world.agents.answerInTerminal(id, request.opencodeId);
    await world.settled(id, 2);
    await project.reaches(path, "live");
  });
});

describe("reloading opencode 1", () => {
  const world = followedServer(1, "sqlite", undefined, true);
  const rulesOf = async ({ directory }, name) =>
    (await world.agents.driver.call("GET", `/agent?directory=${directory}`)).find(
      (each) => each.name === name,
    )?.permission;
  const denial = { permission: "edit", pattern: "*", action: "deny" };

  test("on request stops the sessions that were named, in subdirectories too", async () => {
    const project = await openProject(world, { "web/x": "" });
    const below = { directory: `${project.directory}/web` };
    const { id } = await world.agents.run([{ tools: [bash("git status")] }], below);
    await world.requestOf(id);
    await project.save(path, agent("permission:", "  edit: deny"));
    const { atWork } = await planReload(world.app, project.id);
    await reloadNow(
      world.app,
      project.id,
      atWork.map((session) => session.id),
    );
    await world.requestOf(id, 0);
    expect(await rulesOf(below, "helper")).toContainEqual(denial);
  });

  test.each([
    ["would break the project", ".opencode/agents/other.md", agent("color: blue")],
    ["would lose its rules", ".opencode/agents/other.md", agent("permission:", "  *: deny")],
    [
      "loads only once",
      ".opencode/agents/other.md",
      agent("description: For: once", "permission:", "  edit: deny"),
    ],
    ["is a broken config", "opencode.json", '{ "model": 5 }'],
  ])("is held while another file %s", async (_name, other, text) => {
    const project = await openProject(world, { [path]: agent("mode: all") });
    await project.reaches(path, "live");
    await project.write(other, text);
    await project.save(path, agent("permission:", "  edit: deny"));
    await expect.poll(async () => (await project.live()).reload?.held).toContain(other);
    await expect(reloadNow(world.app, project.id, [])).rejects.toThrow(/Nothing was reloaded/);
    expect(await rulesOf(project, "helper")).not.toContainEqual(denial);

    if (other.endsWith(".md")) await deleteDefinition(world.app, project.id, await project.current(other));
    else await project.write(other, '{ "$schema": "x" }').then(() => reloadNow(world.app, project.id, []));
    await project.reaches(path, "live");
    expect(await rulesOf(project, "helper")).toContainEqual(denial);
  });

  test("is needed after a change from outside, which shows what differs", async () => {
    const project = await openProject(world, { [path]: agent("steps: 2", "permission:", "  edit: deny") });
    await project.reaches(path, "live");
    await project.write(path, agent("description: new", "effort: high"));
    expect((await project.live()).files[path]).toEqual({
      state: "not-live",
      differences: ["description", "steps", "option effort", "rules"],
    });
  });

  test("is needed once a rule is taken out of a built-in agent's override", async () => {
    const plan = ".opencode/agents/plan.md";
    const project = await openProject(world, { [plan]: agent("permission:", "  edit: allow") });
    await project.reaches(plan, "live");
    await project.write(plan, agent("mode: primary"));
    expect((await project.live()).files[plan].differences).toEqual(["rules"]);
  });

  test("is spared a change that harms by way of another file", async () => {
    const [main, quoted] = ["main", "quoted"].map((name) => `.opencode/agent/${name}.md`);
    const config = { $schema: "x", default_agent: "main", username: `{file:./${quoted}}` };
    const project = await openProject(world, {
      [main]: agent("mode: primary"),
      [quoted]: "Hi",
      "opencode.json": JSON.stringify(config),
    });
    const remove = async (file) => deleteDefinition(world.app, project.id, await project.current(file));
    await expect(project.save(".opencode/agents/main.md", "Twin")).rejects.toThrow(/has that name already/);
    await expect(project.save(main, agent("mode: subagent"))).rejects.toThrow(/default agent/);
    await expect(remove(main)).rejects.toThrow(/default agent/);
    await expect(remove(quoted)).rejects.toThrow(/refers to this file/);
  });

  test("is not brought about by a look at a project that is not loaded", async () => {
    const project = await openProject(world);
    await reloadNow(world.app, project.id, []);
    await project.write(path, agent("mode: Wrong"));
    expect((await project.live()).unknown).toContain(path);
    await project.save(path, agent("mode: all"));
    await project.reaches(path, "live");
  });
});

import { chmodSync, existsSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { describe, expect, inject, test } from "vitest";
import { globalPlaceId } from "@/lib/contracts/definitions/paths";
import { writeFiles } from "@/lib/demo/repository";
import { openProject } from "@/lib/testing/edited-project";
import { followedServer } from "@/lib/testing/followed-server";
import { member, viewer } from "@/lib/testing/runtime";
import { listAudit } from "../audit/read-audit";
import { deleteDefinition, editDefinition, moveDefinition, saveDefinition } from "./change-definitions";
import { listDefinitions } from "./read-definitions";
import { getRevision, listRevisions } from "./revisions";

const path = ".opencode/agents/helper.md";
const helper = "\uFEFF---\r\n# ours\r\nmodel: a/old # cheap\r\nteam: x\r\npermission:\r\n  bash: deny\r\n---";
const postgres = inject("postgresUrl") ? "postgres" : "sqlite";

describe.each([
  [1, "through its routes", "sqlite"],
  [2, "through its routes", postgres],
  [1, "on disk", postgres],
  [2, "on disk", "sqlite"],
])("the files of opencode %i, reached %s", (dialect, way, engine) => {
  const isOnDisk = way === "on disk";
  const canRemove = isOnDisk || dialect === 1;
  const world = followedServer(dialect, engine, undefined, isOnDisk);

  test("are listed from every folder spelling, a bad one with its line and reason", async () => {
    const skill = "---\nname: s\ndescription: d\n---\n";
    const project = await openProject(world, {
      ".opencode/agent/one.md": "Hi",
      ".opencode/agents/team/审查 #1%.md": "Hi",
      ".opencode/agents/notes.txt": "Hi",
      ".opencode/modes/old.md": "Hi",
      ".opencode/command/a.md": "Hi",
      ".opencode/skill/group/s/SKILL.md": skill,
      ".claude/skills/t/SKILL.md": skill.replace("name: s", "name: t"),
      "AGENTS.md": "Hi",
    });
    await project.write(".opencode/agents/bad.md", "---\npermission:\n    edit: deny\n  bash: deny\n---\n");
    const listed = await project.list();
    expect(listed.map(({ kind, name }) => `${kind} ${name}`)).toEqual([
      "rules AGENTS.md",
      "command a",
      "agent bad",
      "agent old",
      "agent one",
      "skill s",
      "skill t",
      "agent team/审查 #1%",
    ]);
    expect(listed.flatMap(({ problems }) => problems)).toEqual([
      { line: 4, severity: "error", message: expect.stringMatching(/bad indentation/) },
    ]);
  });

  test("change only in the field that is set, and not at all if it is stale or invalid", async () => {
    const project = await openProject(world, { [path]: helper });
    chmodSync(join(project.directory, path), 0o600);
    const first = await project.current(path);
    const edit = (file, set) => editDefinition(world.app, project.id, { ...file, set });

    expect((await project.save(path, (await project.open(path)).text)).version).toBe(first.version);
    await expect(edit(first, { color: "blue" })).rejects.toMatchObject({
      code: "invalid",
      message: expect.stringMatching(/^Line 7: “color”/),
    });
    expect(project.read(path)).toBe(helper);
    await edit(first, { model: "a/new" });
    await expect(edit(first, { model: "a/late" })).rejects.toMatchObject({ code: "conflict" });
    expect(project.read(path)).toBe(helper.replace("old", "new"));
    // git makes a file anew, with its usual mode.
    if (isOnDisk) expect(statSync(join(project.directory, path)).mode & 0o777).toBe(0o600);

    const second = await project.current(path);
    const results = await Promise.allSettled([edit(second, { steps: 1 }), edit(second, { steps: 2 })]);
    expect(results.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
  });

  test("take any text byte for byte, under any name", async () => {
    const project = await openProject(world);
    const text = fc.string({
      unit: fc.constantFrom("a", " ", "\n", "\r\n", "\t", "审", "\\", "+", "--- a/x", "@@ "),
      maxLength: 8,
    });
    await fc.assert(
      fc.property(
        fc.constantFrom("AGENTS.md", '.opencode/commands/a "b" 审#%.md'),
        text,
        async (file, typed) => {
          const whole = file === "AGENTS.md" ? typed : `.${typed}`;
          await project.save(file, whole);
          expect(project.read(file)).toBe(whole);
        },
      ),
      { numRuns: 25 },
    );
  });

  test("are never rewritten from a partial read", async () => {
    const project = await openProject(world);
    const broken = "---\nmodel: a/b\npermission:\n  *: deny\n---\nHi";
    await project.write(path, broken);
    await expect(
      editDefinition(world.app, project.id, { ...(await project.current(path)), set: { model: "a/c" } }),
    ).rejects.toThrow(/source text/);
    expect((await project.open(path)).text).toBe(broken);

    for (const [bytes, reason] of [
      [Buffer.from("caf\xe9", "latin1"), /not UTF-8/],
      [Buffer.from("\uFEFF---\n", "utf16le"), /not UTF-8/],
      [Buffer.alloc(600_000, "a"), /larger than 512 KiB/],
    ]) {
      writeFileSync(join(project.directory, path), bytes);
      expect((await project.list())[0].problems[0].message).toMatch(reason);
      await expect(project.save(path, "New")).rejects.toThrow(reason);
      expect(readFileSync(join(project.directory, path)).equals(bytes)).toBe(true);
    }
  });

  test("cannot be left by dots or by a link", async () => {
    const project = await openProject(world, { [path]: "Hi", "notes/private.md": "private" });
    const outside = world.scratch.directory("outside");
    await writeFiles(outside, { "private.md": "private" });
    const links = {
      "in.md": "../../notes/private.md",
      "out.md": `${outside}/private.md`,
      in: "../../notes",
      out: outside,
    };
    for (const [name, target] of Object.entries(links))
      symlinkSync(target, join(project.directory, ".opencode/agents", name));

    for (const name of [
      "../../notes/private.md",
      "in.md",
      "out.md",
      "in/private.md",
      "out/private.md",
      "in/new.md",
      "out/new.md",
    ]) {
      const file = `.opencode/agents/${name}`;
      expect(JSON.stringify(await project.open(file).catch(() => "refused"))).not.toContain('"private"');
      await expect(project.save(file, "Changed"), name).rejects.toMatchObject({ name: "AppError" });
    }
    for (const folder of [outside, join(project.directory, "notes")])
      expect([readFileSync(join(folder, "private.md"), "utf8"), existsSync(join(folder, "new.md"))]).toEqual([
        "private",
        false,
      ]);
  });

  test("keep their secrets through a save and a restore, and show them nowhere", async () => {
    const { password } = world.agents.connection;
    const text = `---\ndescription: Old ${password}\nmode: all\n---\nKey: ${password}\n`;
    const project = await openProject(world, { [path]: text });
    const shown = (await project.open(path)).text;
    await project.save(path, shown.replace("mode: all", "mode: primary"));
    expect(project.read(path)).toBe(text.replace("mode: all", "mode: primary"));
    await expect(project.save(path, shown.replace("Key", "Other"))).rejects.toThrow(
      /Line 5 would write the mask/,
    );
    await project.save(path, "Nothing");

    const first = (await listRevisions(world.app, project.id, { path, limit: 50 })).items.at(-1);
    const old = await getRevision(world.app, project.id, first.id);
    await saveDefinition(world.app, project.id, {
      ...(await project.current(path)),
      ...old,
      revision: first.id,
    });
    expect(project.read(path)).toBe(text);
    const stored = await world.app.db.selectFrom("revisions").selectAll().execute();
    expect(
      JSON.stringify([shown, old, stored, await project.list(), await project.live(path)]),
    ).not.toContain(password);
  });

  test("have a history by author, and only those who may act change them", async () => {
    const project = await openProject(world, { [path]: "One" });
    const saveAs = async (actor, text) =>
      saveDefinition(world.app.as(actor), project.id, { ...(await project.current(path)), text });
    await expect(saveAs(viewer, "No")).rejects.toMatchObject({ code: "forbidden" });
    await saveAs(member, "Two");
    await project.write(path, "Three");
    await project.save(path, "Four");
    const { items } = await listRevisions(world.app, project.id, { path, limit: 50 });
    const texts = await Promise.all(
      items.map(async ({ id, author }) => [author, (await getRevision(world.app, project.id, id)).text]),
    );
    expect(texts).toEqual([
      ["Admin", "Four"],
      [null, "Three"],
      ["Member", "Two"],
      [null, "One"],
    ]);
    const audit = await listAudit(world.app, {
      action: "definition.save",
      person: member.id,
      limit: 5,
      tz: "UTC",
    });
    expect(audit.items).toMatchObject([{ detail: { path, directory: project.directory } }]);
  });

  test(
    canRemove ? "can be renamed, switched off and deleted" : "say that they cannot be renamed or deleted",
    async () => {
      const [from, to] = ["old", "new"].map((name) => `.opencode/skills/${name}/SKILL.md`);
      const project = await openProject(world, {
        [from]: "---\nname: old\ndescription: d\n---\n",
        ".opencode/skills/old/bin/run.sh": "echo",
        [path]: "Hi",
        ".opencode/agents/taken.md": "Hi",
      });
      const move = async (file, target) =>
        moveDefinition(world.app, project.id, { ...(await project.current(file)), to: target });
      if (!canRemove) {
        expect((await project.open(path)).place.cannotRemove).toMatch(/cannot rename or delete/);
        return expect(move(from, to)).rejects.toThrow(/cannot rename or delete/);
      }
      await expect(move(path, ".opencode/agents/taken.md")).rejects.toMatchObject({ code: "conflict" });
      await move(from, to);
      expect([project.read(to), project.read(".opencode/skills/new/bin/run.sh")]).toEqual([
        "---\nname: new\ndescription: d\n---\n",
        "echo",
      ]);
      await project.reaches(to, "live");
      expect(await move(to, `${to}.disabled`)).toMatchObject({ disabled: true });
      await project.reaches(`${to}.disabled`, "off");

      await deleteDefinition(world.app, project.id, await project.current(path));
      expect(existsSync(join(project.directory, path))).toBe(false);
      expect((await listRevisions(world.app, project.id, { limit: 50 })).items).toMatchObject([
        { path, action: "deleted" },
      ]);
    },
  );

  test("in the global directory are saved, or say why they cannot be", async () => {
    const id = globalPlaceId(world.serverId);
    const saving = saveDefinition(world.app, id, { path: "agents/everywhere.md", version: null, text: "Hi" });
    if (dialect === 1 && !isOnDisk) return expect(saving).rejects.toThrow(/only inside a git repository/);
    await saving;
    expect(readFileSync(join(world.agents.home, "config/opencode/agents/everywhere.md"), "utf8")).toBe("Hi");
  });

  test("are still listed while the server is away", async () => {
    const project = await openProject(world, { [path]: "Hi" });
    await project.list();
    const list = await world.whileCutOff(() => listDefinitions(world.app, project.id, { limit: 500 }));
    expect(list).toMatchObject({
      items: [{ path }],
      outdated: isOnDisk ? null : expect.stringMatching(/reach/),
    });
  });
});

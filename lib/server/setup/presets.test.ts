import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { tryRules } from "@/lib/contracts/definitions/try-rules";
import { presetNames, presets } from "@/lib/contracts/presets";
import { bash } from "@/lib/demo/scripted-model";
import { openProject } from "@/lib/testing/edited-project";
import { followedServer } from "@/lib/testing/followed-server";
import { requirePlace } from "../definitions/places";
import { applyPreset } from "./presets";

// A denial in a lower file, where its place in the order cannot be changed.
const denyingRm = (config) =>
  config.permission
    ? { permission: { bash: { "rm *": "deny" } } }
    : { permissions: [{ action: "shell", resource: "rm *", effect: "deny" }] };

const calls = [
  ["bash", "rm x"],
  ["bash", "rm"],
  ["bash", "git push"],
  ["bash", "ls"],
  ["edit", "a.ts"],
  ["edit", "b.lock"],
  ["edit", ".env"],
  ["read", ".env"],
  ["read", "a.ts"],
  ["read", "x.pem"],
];

const effect = fc.constantFrom("allow", "ask", "deny");
const toolRules = (...patterns) =>
  fc.oneof(effect, fc.dictionary(fc.constantFrom("*", ...patterns), effect, { minKeys: 1 }));
const permission = fc
  .shuffledSubarray(["*", "bash", "edit", "read"])
  .chain((tools) =>
    fc.record(
      Object.fromEntries(
        tools.map((tool) => [
          tool,
          tool === "*" ? effect : toolRules(...(tool === "bash" ? ["git *", "rm *"] : ["*.lock", "*.env"])),
        ]),
      ),
    ),
  );
const configs = fc.record({
  permission,
  agent: fc.record({ plan: fc.record({ permission }) }, { requiredKeys: [] }),
});

describe.each([1, 2])("presets on opencode %i", (dialect) => {
  const world = followedServer(dialect, "sqlite", denyingRm, true);

  /** By the rules that the server itself reports. */
  async function effectsIn({ id, directory }) {
    const { definitions, home } = await (await requirePlace(world.app, id, "see")).workspace.readCatalogue(
      directory,
    );
    return Object.fromEntries(
      definitions
        .filter(({ kind }) => kind === "agent")
        .flatMap(({ name, rules }) =>
          calls.map(([tool, input]) => [
            `${name} ${tool} ${input}`,
            tryRules(rules, tool, input, { dialect, directory, home }).effect,
          ]),
        ),
    );
  }

  async function apply(project, preset) {
    const { items } = await applyPreset(world.app, project.id, { preset, apply: true });
    await expect
      .poll(async () => (await applyPreset(world.app, project.id, { preset, apply: false })).items)
      .toMatchObject([{ state: "same" }]);
    return items[0];
  }

  test("one makes the server ask, keeps comments and secrets, and leaves the plan agent unable to edit", async () => {
    const project = await openProject(world, {
      "opencode.jsonc":
        '{\n\t// Ours.\n\t"$schema": "https://opencode.ai/config.json",\n\t"provider": { "x": { "options": { "apiKey": "abc" } } },\n}\n',
    });
    const preview = await applyPreset(world.app, project.id, { preset: "ask", apply: false });
    expect(preview.items[0]).toMatchObject({
      to: "opencode.jsonc",
      state: "changed",
      after: expect.not.stringContaining("abc"),
    });
    await expect(
      applyPreset(world.app, project.id, { preset: "ask", apply: true, version: "other" }),
    ).rejects.toThrow(/since the preview/);
    expect(await apply(project, "ask")).toMatchObject({ state: "written" });
    expect(project.read("opencode.jsonc")).toMatch(/\t\/\/ Ours\.[\s\S]*"abc"/);
    expect(await effectsIn(project)).toMatchObject({
      "build bash ls": "ask",
      "build bash rm x": "deny",
      "build edit a.ts": "ask",
      "plan edit a.ts": "deny",
      "explore edit a.ts": "deny",
    });
    const { id } = await world.agents.run([{ tools: [bash("ls")] }], { directory: project.directory });
    expect((await world.requestOf(id)).summary).toBe("ls");
  });

  test("whatever the config, none loosens a denial, and each does what it says", async () => {
    await fc.assert(
      fc.property(configs, fc.constantFrom(...presetNames), async (config, preset) => {
        const project = await openProject(world, {
          "opencode.json": JSON.stringify({ $schema: "https://opencode.ai/config.json", ...config }, null, 2),
        });
        const before = await effectsIn(project);
        await apply(project, preset);
        const after = await effectsIn(project);
        expect(
          Object.keys(before).filter((call) => before[call] === "deny" && after[call] !== "deny"),
        ).toEqual([]);
        const promised = {
          ask: ["bash ls", "edit a.ts"],
          "read-only": ["bash git push", "edit b.lock"],
          secrets: ["read .env", "read x.pem", "edit .env"],
        }[preset];
        for (const call of promised)
          expect([presets[preset].rules[0].effect, "deny"]).toContain(after[`build ${call}`]);
      }),
      { numRuns: Number(process.env.PRESET_CONFIGS ?? 8), endOnFailure: true },
    );
  }, 600_000);
});

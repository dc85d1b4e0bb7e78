import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { addRule } from "@/lib/contracts/definitions/arrange-rules";
import { setRules } from "@/lib/contracts/definitions/edit-fields";
import { actionFor } from "@/lib/contracts/definitions/read-agent";
import { readDefinition } from "@/lib/contracts/definitions/read-definition";
import { rulesInForce } from "@/lib/contracts/definitions/rules-in-force";
import { tryRules } from "@/lib/contracts/definitions/try-rules";
import { effects } from "@/lib/contracts/rules";
import { writeFiles } from "@/lib/demo/repository";
import { bash } from "@/lib/demo/scripted-model";
import { openProject } from "@/lib/testing/edited-project";
import { followedServer } from "@/lib/testing/followed-server";

const commands = [
  "echo",
  "echo a b",
  "echo  'a'",
  "true && echo a",
  "cd docs; pwd | cat",
  "echo $(pwd)",
  "X=1 pwd",
  "echo a > /dev/null",
  "true && echo a > /dev/null",
  "pwd 2>&1 | cat",
  "true | echo a > /dev/null",
  "for x in 1; do pwd; done",
];
const paths = ["README.md", "docs/a.txt", "./docs/../.env", "~/outside/b.txt"];
const patterns = {
  bash: [
    "*",
    "echo *",
    "echo",
    "echo a",
    "echo ? b",
    "e*",
    "pwd",
    "pwd *",
    "* > *",
    "cat",
    "true",
    "X=*",
    "ECHO *",
  ],
  read: ["*", "*.md", "docs/*", "docs\\*", "*.env", "?.txt", "~/outside/*", "../*"],
  external_directory: ["*", "~/outside/*", "$HOME/*"],
  "*": ["*"],
};
const rule = fc
  .constantFrom("bash", "bash", "bash", "read", "read", "external_directory", "*")
  .chain((action) =>
    fc.record({
      action: fc.constant(action),
      pattern: fc.constantFrom(...patterns[action]),
      effect: fc.constantFrom(...effects),
    }),
  );
const agentCount = Number(process.env.TESTER_AGENTS ?? 4);

describe.each([1, 2])("the rule tester on opencode %i", (dialect) => {
  const world = followedServer(dialect, "sqlite");

  /** What the server does with one call, which is allowed whenever it asks. */
  async function observe(agent, directory, call) {
    const { driver, promptFor } = world.agents;
    const text = promptFor([{ tools: [call] }]);
    const id =
      dialect === 1
        ? await driver.createSession(directory, text)
        : (await driver.call("POST", "/api/session", { title: text, agent, location: { directory } })).id;
    await (dialect === 1
      ? driver.session("POST", id, "/prompt_async", { agent, parts: [{ type: "text", text }] })
      : driver.prompt(id, text));
    const answered = new Set();
    async function findEnded() {
      for (const { opencodeId } of await world.app.inbox()) {
        if (!answered.has(opencodeId))
          await world.agents.answerInTerminal(id, opencodeId).then(
            () => answered.add(opencodeId),
            () => {},
          );
      }
      const parts = (await world.server.messages(id)).flatMap((message) => message.parts);
      return parts.find(({ type, status }) => type === "tool" && /completed|error/.test(status));
    }
    await expect.poll(findEnded).toBeTruthy();
    const { status, name, error = "" } = await findEnded();
    expect(error).not.toContain("Invalid arguments");
    // A tool that is denied altogether is not offered, and 1.x files a call of it under this name.
    if (status === "error" || name === "invalid") return "deny";
    return answered.size > 0 ? "ask" : "allow";
  }

  test("takes a command apart as the server does", async () => {
    const scripts = [
      "true && echo a > f && pwd",
      "true && pwd | cat > f",
      "echo a > f | cat; pwd > g",
      "time ls; time -p pwd | cat",
      "export A=$(id); unset A; cd x; popd; chdir z",
      "[ -f x ]; [[ -f x ]]; test -f x",
      "! ls; (pwd > f); { id; } > f",
      "cat <<E\nx\nE\nls",
    ];
    for (const script of scripts) {
      const { id } = await world.agents.run([{ tools: [bash(script)] }]);
      await world.requestOf(id);
      const [{ patterns, resources }] = await world.agents.listPending(id);
      const { checks } = tryRules([], "bash", script, { dialect, directory: "/", home: "~" });
      expect
        .soft(checks.map(({ resource }) => resource).sort(), script)
        .toEqual((patterns ?? resources).sort());
      await world.agents.abort(id);
      await world.requestOf(id, 0);
    }
  });

  test("gives the server's own verdict on generated rules", { timeout: 60_000 * agentCount }, async () => {
    const { home } = world.agents;
    await writeFiles(home, { "outside/b.txt": "b" });
    const inherited = { permission: { bash: { "pwd *": "allow", "echo a": "deny" } } };
    const project = await openProject(world, {
      "docs/a.txt": "a",
      ".env": "A=b",
      "opencode.json": JSON.stringify({ $schema: "x", agent: { a1: inherited } }),
    });
    const seen = new Set();

    const drawings = await fc.sample(fc.array(rule, { minLength: 4, maxLength: 9 }), { numRuns: agentCount });
    for (const [index, drawn] of drawings.entries()) {
      // One overrides a built-in agent, and one a definition in the config.
      const name = index === 0 ? "plan" : `a${index}`;
      const path = `.opencode/agents/${name}.md`;
      const isNative = dialect === 2 && index % 2 === 0;
      const rules = drawn.reduce(
        (all, each) =>
          addRule(all, isNative ? { ...each, action: actionFor(each.action, 2) } : each, !isNative),
        [],
      );
      const text = setRules(
        { kind: "agent", dialect },
        `---\nmode: primary\n${isNative ? "permissions: []\n" : ""}---\nHelp.\n`,
        rules,
      );
      await expect.poll(async () => (await project.live()).agents).toContain("plan");
      // Asked before the save, as the editor does.
      const live = await project.live(path);
      const inForce = rulesInForce(
        readDefinition({ kind: "agent", name }, text, dialect).settings,
        dialect,
        live,
      );
      await project.save(path, text);
      await project.reaches(path, "live");

      const trials = [
        ...commands.map((input) => ["bash", input, bash(input)]),
        ...paths.map((input) => [
          "read",
          input,
          { name: "read", input: { [dialect === 1 ? "filePath" : "path"]: input.replace("~", home) } },
        ]),
      ];
      for (const [tool, input, call] of trials) {
        const { effect } = tryRules(inForce, tool, input, {
          dialect,
          directory: project.directory,
          home: live.home,
        });
        expect.soft(await observe(name, project.directory, call), `${input}\n${text}`).toBe(effect);
        seen.add(effect);
      }
    }
    expect(seen.size).toBe(3);
  });
});

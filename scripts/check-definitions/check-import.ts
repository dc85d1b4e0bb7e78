import assert from "node:assert/strict";
import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { tryRules } from "@/lib/contracts/definitions/try-rules";
import type { Dialect } from "@/lib/contracts/dialect";
import type { Plan } from "@/lib/contracts/setup";
import { preventPluginInstall } from "@/lib/demo/offline-home";
import { createRepository } from "@/lib/demo/repository";
import { createMasker } from "@/lib/server/masking/masker";
import { openWorkspace } from "@/lib/server/opencode/connect";
import { startAgents } from "@/lib/testing/agents";
import type { Scratch } from "@/lib/testing/scratch";
import { until } from "@/lib/testing/until";
import { startWheelhouse } from "@/lib/testing/wheelhouse-process";

// Kept apart from the importer's own table and parser, so that a mistake in either shows.
const probes = [
  [/\bRead\b/, "read", "a.ts"],
  [/\bGrep\b/, "grep", "x"],
  [/\bGlob\b/, "glob", "*.ts"],
  [/\bBash\b/, "bash", "ls"],
  [/\b(Edit|Write|MultiEdit)\b/, "edit", "a.ts"],
  [/\bWebFetch\b/, "webfetch", "https://example.com"],
  [/\b(Agent|Task)\b/, "task", "general"],
] as const;
const toolListOf = (text: string) => /^(?:tools|allowedTools):.*(?:\r?\n\s+-.*)*/m.exec(text)?.[0];

const markdownIn = (folder: string) =>
  existsSync(folder)
    ? readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((path) => path.endsWith(".md"))
    : [];

/** Imports each `claude-agents/<project>` with its `claude-commands/<project>`. Returns how many files the server then has. */
export async function checkImport(scratch: Scratch, folder: string, dialect: Dialect): Promise<number> {
  const agents = await startAgents(scratch, dialect);
  const wheelhouse = await startWheelhouse(scratch);
  await wheelhouse.api("/servers", "POST", { name: "Check", ...agents.connection });
  const workspace = openWorkspace(
    agents.connection,
    dialect,
    false,
    new AbortController().signal,
    createMasker(),
  );
  let loaded = 0;

  for (const name of readdirSync(join(folder, "claude-agents"))) {
    const directory = await createRepository(scratch.directory("project"), name);
    await preventPluginInstall(join(directory, ".opencode"));
    for (const kind of ["agents", "commands"])
      cpSync(join(folder, `claude-${kind}`, name), join(directory, ".claude", kind), { recursive: true });
    await agents.driver.createSession(directory, "First");
    const checkout = await until(
      async () =>
        (await wheelhouse.api("/projects")).items
          .flatMap(({ checkouts }: { checkouts: unknown[] }) => checkouts)
          .find((each: { directory: string }) => each.directory === directory),
      "the checkout",
    );
    const run = (): Promise<Plan> =>
      wheelhouse.api(`/checkouts/${checkout.id}/import/claude`, "POST", { apply: true });
    const { items } = await run();

    for (const path of markdownIn(join(directory, ".claude"))) {
      const item = items.find(({ from }) => from === `.claude/${path}`);
      assert.equal(item?.state, "written", `${name}/${path}: ${item?.notes}`);
      const { rules, home } = await until(async () => {
        const { definitions, home } = await workspace.readCatalogue(directory);
        const found = definitions.find(({ kind, name }) => item.to === `.opencode/${kind}s/${name}.md`);
        return found && { ...found, home };
      }, `${item.to} on opencode ${dialect}`);
      const listed =
        path.startsWith("agents/") && toolListOf(readFileSync(join(directory, ".claude", path), "utf8"));
      if (listed)
        for (const [theirs, tool, input] of probes) {
          const { effect } = tryRules(rules, tool, input, { dialect, directory, home });
          assert.equal(effect !== "deny", theirs.test(listed), `${name}/${path}: ${tool} is ${effect}`);
        }
      loaded++;
    }
    assert.deepEqual(
      (await run()).items.filter(({ state }) => state !== "same"),
      [],
      "A second import",
    );
  }
  return loaded;
}

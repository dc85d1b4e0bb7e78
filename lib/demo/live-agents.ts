import { projectDirectory } from "./history/seed-history";
import { writeFiles } from "./repository";
import type { Sandbox } from "./sandbox";
import { bash, read, type ScriptedModel, type Step, task } from "./scripted-model";

interface Scene {
  project: string;
  prompt: string;
  files: Record<string, string>;
  steps(directory: string): Step[];
}

const paceMs = 35;
const checkEveryMs = 20_000;

const total = `export function total(lines) {
  const sum = lines.reduce((sum, line) => sum + line.price * line.quantity, 0);
  return Math.floor(sum * 100) / 100;
}
`;

const totalTest = `import assert from "node:assert";
import { test } from "node:test";
import { total } from "./total.mjs";

test("rounds to the nearest cent", () => assert.equal(total([{ price: 0.333, quantity: 3 }]), 1));
`;

const auditPrompt = "List the build output that is checked in, and report its size.";

const findings = [
  "The export reads **every row into memory** before it writes the first byte, which is why the worker dies on large tenants.",
  "Each row also looks up its account, so a million rows make a million queries. One join replaces them.",
  "A cursor keeps memory flat:\n\n```ts\nfor await (const batch of db.orders.cursor({ size: 1000 })) {\n  await csv.write(batch.map(toRow));\n}\n```",
  "| Step | Now | With a cursor |\n|---|---|---|\n| Rows held | all | 1,000 |\n| Queries | one per row | one |",
];

const scenes: Scene[] = [
  {
    project: "billing-api",
    prompt: "Invoice totals are sometimes a cent short",
    files: { "src/total.mjs": total, "src/total.test.mjs": totalTest },
    steps: (directory) => [
      { reasoning: "A missing cent suggests rounding.", tools: [read(`${directory}/src/total.mjs`)] },
      {
        text: "`Math.floor` drops the last fraction of a cent. It should round.",
        tools: [
          {
            name: "edit",
            input: {
              filePath: `${directory}/src/total.mjs`,
              oldString: "Math.floor",
              newString: "Math.round",
            },
          },
        ],
      },
      { text: "Now the tests.", tools: [bash("node --test src/total.test.mjs")], paceMs },
      { text: "That is all for the rounding of invoice totals.", paceMs },
    ],
  },
  {
    project: "storefront",
    prompt: "Clean up the checked-in build output",
    files: { "dist/bundle.js": "// built\n" },
    steps: () => [
      {
        text: "First I'll have a subagent find what is there.",
        tools: [task("Audit the build output", auditPrompt)],
      },
      {
        text: "It is all generated, so it can go.",
        tools: [bash("rm -rf dist && echo dist >> .gitignore && git status --short")],
        paceMs,
      },
      { text: "That is all for the build output.", paceMs },
    ],
  },
  {
    project: "data-pipeline",
    prompt: "Work out why the nightly export runs out of memory",
    files: { "src/export.ts": "export const exportOrders = async () => toCsv(await db.orders.findAll());\n" },
    steps: (directory) =>
      Array.from({ length: 24 }, (_, index) => ({
        text: findings[index % findings.length],
        tools: [read(`${directory}/src/export.ts`)],
        paceMs: 220,
      })),
  },
];

/** Keeps a few real agents working and asking. A scene starts again some time after it ends. Returns `stop`. */
export async function startLiveAgents({ home, driver }: Sandbox, model: ScriptedModel): Promise<() => void> {
  model.script(auditPrompt, [
    { tools: [bash("du -sh dist && git status --short")] },
    { text: "Only `dist/bundle.js`." },
  ]);
  const sessions = new Map<Scene, string>();

  async function restartEnded(): Promise<void> {
    for (const scene of scenes) {
      const directory = projectDirectory(home, scene.project);
      const atWork = await driver.call<object>(
        "GET",
        `/session/status?directory=${encodeURIComponent(directory)}`,
      );
      if ((sessions.get(scene) ?? "") in atWork) continue;
      await writeFiles(directory, scene.files);
      model.script(scene.prompt, scene.steps(directory));
      // In the same session, or its repeats would soon crowd the history out of every list.
      const id = sessions.get(scene) ?? (await driver.createSession(directory, scene.prompt));
      sessions.set(scene, id);
      // Someone may have deleted it.
      await driver.prompt(id, scene.prompt).catch(() => sessions.delete(scene));
    }
  }

  await restartEnded();
  const timer = setInterval(() => restartEnded().catch(console.error), checkEveryMs);
  return () => clearInterval(timer);
}

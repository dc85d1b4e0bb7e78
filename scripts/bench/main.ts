import { randomInt } from "node:crypto";
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { seedHistory, startOnHistory } from "@/lib/demo/history/seed-history";
import { startScriptedModel } from "@/lib/demo/scripted-model";
import { startAgents, withAgents } from "@/lib/testing/agents";
import { startDatabase } from "@/lib/testing/postgres";
import { createScratch } from "@/lib/testing/scratch";
import { benchCardDelay } from "./card-delay";
import { benchDefinitions } from "./definitions";
import { benchFirstSync } from "./first-sync";
import { benchFleet } from "./fleet";

const { values } = parseArgs({
  options: {
    sessions: { type: "string", default: "2000" },
    // New each run, so that nothing gets tuned to one history.
    seed: { type: "string", default: `${randomInt(2 ** 31)}` },
    postgres: { type: "boolean", default: false },
    only: { type: "string" },
    "skip-download": { type: "boolean", default: false },
  },
});
const [sessions, seed] = [Number(values.sessions), Number(values.seed)];
const scratch = createScratch();

try {
  const newDatabase = async () => (values.postgres ? startDatabase(scratch) : undefined);
  const model = await startScriptedModel();
  scratch.defer(model.close);
  const machine = `${cpus().length} × ${cpus()[0]?.model}, Node ${process.versions.node}`;
  console.log(
    `${sessions} sessions, seed ${seed}, ${values.postgres ? "PostgreSQL" : "SQLite"}; ${machine}\n`,
  );

  const home = scratch.directory("home");
  await seedHistory(home, model.baseUrl, { sessions, seed, longest: 2000 });
  const columns: Record<string, string>[] = [];
  // In this order, because opencode 2 migrates the history in place.
  for (const dialect of [1, 2] as const) {
    const sandbox = await startOnHistory(dialect, home, model.baseUrl);
    const agents = await withAgents(scratch, model, sandbox);
    const rareWord = `rare${seed}v${dialect}`;
    await agents.run([{ text: `A word that is only here: ${rareWord}.` }]);
    const wanted = (part: string) => part === (values.only ?? part);
    columns.push({
      ...(wanted("sync") &&
        (await benchFirstSync(scratch, sandbox, await newDatabase(), !values["skip-download"], rareWord))),
      ...(wanted("definitions") && (await benchDefinitions(scratch, agents, newDatabase))),
      ...(wanted("fleet") &&
        (await benchFleet(scratch, await startAgents(scratch, dialect), await newDatabase()))),
      ...(wanted("cards") && (await benchCardDelay(scratch, agents, await newDatabase()))),
    });
    await sandbox.stop();
  }

  console.log("| | opencode 1 | opencode 2 |\n|---|---|---|");
  for (const name of Object.keys(columns[0] ?? {}))
    console.log(`| ${name} | ${columns.map((column) => column[name]).join(" | ")} |`);
} finally {
  await scratch.close();
}

import { randomInt } from "node:crypto";
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import type { Dialect } from "@/lib/contracts/dialect";
import { seedHistory, startOnHistory } from "@/lib/demo/history/seed-history";
import { startScriptedModel } from "@/lib/demo/scripted-model";
import { startAgents, withAgents } from "@/lib/testing/agents";
import { startDatabase } from "@/lib/testing/postgres";
import { createScratch } from "@/lib/testing/scratch";
import { benchCardDelay } from "./card-delay";
import { benchDefinitions } from "./definitions";
import { benchFleet } from "./fleet";
import { benchHistory, timeAlternatives } from "./history";
import { listLongestFirst } from "./opening";

const { values } = parseArgs({
  options: {
    sessions: { type: "string", default: "200,2000,20000" },
    opencode: { type: "string", default: "1,2" },
    engines: { type: "string", default: "sqlite,postgres" },
    parts: { type: "string", default: "history,definitions,fleet,cards" },
    // New each run, so that nothing gets tuned to one history.
    seed: { type: "string", default: `${randomInt(2 ** 31)}` },
  },
});
const seed = Number(values.seed);
const wanted = (part: string) => values.parts.split(",").includes(part);
// In this order, because opencode 2 migrates the history in place.
const dialects = ([1, 2] as Dialect[]).filter((dialect) => values.opencode.includes(`${dialect}`));

async function bench(sessions: number): Promise<Map<string, Record<string, string>>> {
  const columns = new Map<string, Record<string, string>>();
  const scratch = createScratch();
  try {
    const model = await startScriptedModel();
    scratch.defer(model.close);
    const home = scratch.directory("home");
    await seedHistory(home, model.baseUrl, { sessions, seed, longest: 2000 });
    listLongestFirst(home);

    for (const dialect of dialects) {
      const sandbox = await startOnHistory(dialect, home, model.baseUrl);
      const agents = await withAgents(scratch, model, sandbox);
      const rareWord = `rare${seed}v${dialect}`;
      await agents.run([{ text: `A word that is only here: ${rareWord}.` }]);
      const alternatives = wanted("history") && (await timeAlternatives(sandbox));

      for (const engine of values.engines.split(",")) {
        const newDatabase = async () => (engine === "postgres" ? startDatabase(scratch) : undefined);
        columns.set(`opencode ${dialect}, ${engine}`, {
          ...(alternatives &&
            (await benchHistory(scratch, sandbox, await newDatabase(), alternatives, rareWord))),
          ...(wanted("definitions") && (await benchDefinitions(scratch, agents, newDatabase))),
          ...(wanted("fleet") &&
            (await benchFleet(scratch, await startAgents(scratch, dialect), await newDatabase()))),
          ...(wanted("cards") && (await benchCardDelay(scratch, agents, await newDatabase()))),
        });
      }
      await sandbox.stop();
    }
    return columns;
  } finally {
    await scratch.close();
  }
}

console.log(`Seed ${seed}; ${cpus().length} × ${cpus()[0]?.model}, Node ${process.versions.node}`);
for (const sessions of values.sessions.split(",")) {
  const columns = await bench(Number(sessions));
  const figures = [...columns.values()];
  console.log(
    `\n| ${sessions} sessions | ${[...columns.keys()].join(" | ")} |\n|${"---|".repeat(columns.size + 1)}`,
  );
  for (const name of Object.keys(figures[0] ?? {}))
    console.log(`| ${name} | ${figures.map((column) => column[name]).join(" | ")} |`);
}

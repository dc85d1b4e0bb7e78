import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Definition } from "@/lib/contracts/definitions/shapes";
import type { Project } from "@/lib/contracts/servers";
import { preventPluginInstall } from "@/lib/demo/offline-home";
import { createRepository, writeFiles } from "@/lib/demo/repository";
import type { Agents } from "@/lib/testing/agents";
import type { Scratch } from "@/lib/testing/scratch";
import { until } from "@/lib/testing/until";
import { startWheelhouse, type Wheelhouse } from "@/lib/testing/wheelhouse-process";
import { medianMs, percentile, seconds } from "./measure";

const sizes = [50, 500];
const runs = 15;

/** Six in ten are agents, three commands and one a skill, each with a prompt of about 3 KB. */
function generateFiles(count: number): Record<string, string> {
  const entries = Array.from({ length: count }, (_, index) => {
    const body = `Step ${index}: read the change, and say what could go wrong with it.\n`.repeat(50);
    const file = (...lines: string[]) =>
      `---\ndescription: Number ${index}\n${lines.map((line) => `${line}\n`).join("")}---\n${body}`;
    if (index % 10 === 9) return [`.opencode/skills/s${index}/SKILL.md`, file(`name: s${index}`)];
    if (index % 10 > 5) return [`.opencode/commands/c${index}.md`, file()];
    return [
      `.opencode/agents/a${index}.md`,
      file("mode: subagent", "permission:", "  bash:", '    "*": ask', '    "git log *": allow'),
    ];
  });
  return Object.fromEntries(entries);
}

/** With a pause after each call, so that none is timed against what the last one left running. */
async function medianOfRestedMs(work: () => Promise<unknown>, rest: () => Promise<unknown>): Promise<number> {
  const times = [];
  for (let run = 0; run < runs; run++) {
    times.push(1000 * (await seconds(work)));
    await rest();
  }
  return percentile(times, 0.5);
}

async function timeCheckout(wheelhouse: Wheelhouse, directory: string): Promise<Record<string, number>> {
  const findCheckout = async () =>
    ((await wheelhouse.api("/projects")).items as Project[])
      .flatMap(({ checkouts }) => checkouts)
      .find((each) => each.directory === directory);
  await until(async () => (await findCheckout()) !== undefined, "the checkout");
  const route = `/checkouts/${(await findCheckout())?.id}/definitions`;
  const readAgain = () => wheelhouse.api(`${route}?fresh=true`);
  const first = 1000 * (await seconds(readAgain));
  let { path, version }: Definition = (await readAgain()).items[0];
  let steps = 0;
  async function save(): Promise<void> {
    ({ version } = await wheelhouse.api(route, "PATCH", { path, version, set: { steps: ++steps } }));
  }
  const untilLive = () =>
    until(
      async () => (await wheelhouse.api(`${route}/live`)).files[path]?.state === "live",
      "the save to go live",
    );
  return {
    "first list": first,
    list: await medianOfRestedMs(() => wheelhouse.api(route), readAgain),
    "list with fresh=true": await medianMs(readAgain, runs),
    "save one": await medianOfRestedMs(save, () => untilLive().then(() => sleep(300))),
  };
}

export async function benchDefinitions(
  scratch: Scratch,
  { connection, driver }: Agents,
  databaseUrl: () => Promise<string | undefined>,
) {
  const directories: string[] = [];
  for (const size of sizes) {
    const directory = await createRepository(scratch.directory("definitions"), `with-${size}`);
    await preventPluginInstall(join(directory, ".opencode"));
    await writeFiles(directory, generateFiles(size));
    await driver.createSession(directory, "Definitions");
    directories.push(directory);
  }

  const figures: Record<string, string> = {};
  for (const way of ["on disk", "through the server"]) {
    // A server whose service file Wheelhouse finds is known to be on this machine.
    const state = scratch.directory("state");
    const serviceFile = join(state, "opencode", "service.json");
    await mkdir(dirname(serviceFile));
    await writeFile(serviceFile, JSON.stringify(connection));
    const isOnDisk = way === "on disk";
    const env = isOnDisk ? { XDG_STATE_HOME: state } : { DATABASE_URL: await databaseUrl() };
    const wheelhouse = await startWheelhouse(scratch, { args: isOnDisk ? [] : ["--no-discover"], env });
    if (!isOnDisk) await wheelhouse.api("/servers", "POST", { name: "Bench", ...connection });
    await until(
      async () => (await wheelhouse.api("/servers")).items[0].state === "live",
      "the first sync",
      600_000,
    );

    const [few = {}, many = {}] = [
      await timeCheckout(wheelhouse, directories[0] ?? ""),
      await timeCheckout(wheelhouse, directories[1] ?? ""),
    ];
    for (const [name, small] of Object.entries(few)) {
      const large = many[name] ?? 0;
      figures[`Definitions ${way}: ${name}, ${sizes.join(" and ")}`] =
        `${small.toFixed(0)} and ${large.toFixed(0)} ms, ${(large / small).toFixed(1)}x`;
    }
    await wheelhouse.stop();
  }
  return figures;
}

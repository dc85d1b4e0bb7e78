import { setTimeout as sleep } from "node:timers/promises";
import { outcomeOf } from "@/lib/contracts/describe-request";
import type { HistoryEntry } from "@/lib/contracts/history";
import { createRandom } from "@/lib/demo/history/random";
import { sessionIdOf } from "@/lib/server/ids";
import type { Scratch } from "@/lib/testing/scratch";
import { until } from "@/lib/testing/until";
import { faults } from "./faults";
import { findBreaches } from "./find-breaches";
import { plans, playRequest, type Story } from "./play-request";
import { commandOf, startWorld, type World } from "./world";

export interface SoakOptions {
  requests: number;
  /** It fixes the order of plans and faults. Their timing is the machine's. */
  seed: number;
  postgres?: boolean;
}

const agentsAtOnce = 6;

async function readRecords({ api }: World): Promise<HistoryEntry[]> {
  const isSettled = async () =>
    (await api("/servers")).items.every(({ state }: { state: string }) => state === "live") &&
    (await api("/inbox")).total === 0;
  await until(isSettled, "the inbox to empty");
  return api("/history/export?format=json");
}

/** opencode keeps no trace of a request that it loses before Wheelhouse can ask. Its tool call must still show. */
async function showsAsCutOff({ api }: World, { number, sessionId, server }: Story): Promise<boolean> {
  const id = sessionIdOf(server.id, sessionId ?? "");
  const shows = async () =>
    /idle|failed/.test((await api(`/sessions/${id}`)).state) &&
    JSON.stringify(await api(`/sessions/${id}/messages`)).includes(commandOf(number));
  return until(() => shows().catch(() => false), "a transcript", 30_000).catch(() => false);
}

/** Raises requests on both versions while everything around them fails, then checks every record. */
export async function runSoak(scratch: Scratch, { requests, seed, postgres = false }: SoakOptions) {
  const world = await startWorld(scratch, postgres);
  const stories: Story[] = [];
  const counts: Record<string, number> = {};
  const breaches: string[] = [];
  const count = (name: string) => (counts[name] = (counts[name] ?? 0) + 1);
  const countRaised = () => stories.filter(({ raised }) => raised).length;
  const random = createRandom(seed);

  function begin(untold: Omit<Story, "number">): Story {
    const story = { ...untold, number: stories.length };
    stories.push(story);
    return story;
  }

  async function keepAsking(): Promise<void> {
    while (countRaised() < requests)
      await playRequest(world, random.pick(world.servers), random.pick(plans), begin).catch(({ message }) =>
        breaches.push(message),
      );
  }

  async function keepFailing(
    [name, fault]: [string, (typeof faults)["Network faults"]],
    index: number,
  ): Promise<void> {
    const own = createRandom(seed + 7919 * (index + 1));
    // In requests, so that a slow machine meets as many faults as a fast one. The network fails most often.
    const gap = () => own.between(1, index === 0 ? 8 : Math.min(40, requests / 2));
    for (let next = gap(); next < requests; next = countRaised() + gap()) {
      while (countRaised() < next) await sleep(20);
      await fault(world, own);
      count(name);
    }
  }

  await Promise.all([
    ...Array.from({ length: agentsAtOnce }, keepAsking),
    ...Object.entries(faults).map(keepFailing),
  ]);

  const records = await readRecords(world);
  for (const story of stories) {
    const own = records.filter(({ summary }) => summary === commandOf(story.number));
    const outcome = own[0]
      ? outcomeOf(own[0])
      : "Gone in a restart of opencode before Wheelhouse could see it";
    if (own[0] || story.raised) count(outcome);
    const facts = `${commandOf(story.number)} on opencode ${story.server.agents.dialect}, ${story.plan}${story.restarted ? ", restarted" : ""}; ${outcome}`;
    if (story.raised && !own[0] && !(await showsAsCutOff(world, story)))
      breaches.push(`It shows nowhere. (${facts})`);
    breaches.push(...findBreaches(story, own).map((breach) => `${breach} (${facts})`));
  }
  return { raised: countRaised(), counts, breaches };
}

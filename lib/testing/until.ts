import { setTimeout as sleep } from "node:timers/promises";

/** The first answer that is truthy. It throws if none comes in time. */
export async function until<Found>(find: () => Found | Promise<Found>, what: string, timeoutMs = 90_000) {
  for (const deadline = Date.now() + timeoutMs; Date.now() < deadline; await sleep(50)) {
    const found = await find();
    if (found) return found;
  }
  throw new Error(`Gave up waiting for ${what}.`);
}

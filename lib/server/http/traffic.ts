import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";

const drainMs = 5000;

export type Traffic = ReturnType<typeof createTraffic>;

/** What this process is serving at the moment. */
export function createTraffic() {
  const underWay = new Set<Promise<unknown>>();
  const draining = new AbortController();
  // Every open tab listens.
  setMaxListeners(0, draining.signal);
  return {
    /** One entry for each open tab. */
    streams: new Set<object>(),
    /** Aborts when shutdown begins. New requests are refused from then on. */
    draining: draining.signal,
    track<Answer>(request: Promise<Answer>): Promise<Answer> {
      underWay.add(request);
      return request.finally(() => underWay.delete(request));
    },
    /** Lets the requests under way finish, so that an answer is not cut off between being sent and being recorded. */
    async drain(): Promise<void> {
      draining.abort();
      await Promise.race([Promise.allSettled(underWay), sleep(drainMs, undefined, { ref: false })]);
    },
  };
}

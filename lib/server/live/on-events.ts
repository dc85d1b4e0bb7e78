import pLimit from "p-limit";
import type { LiveEvent } from "@/lib/contracts/live";
import { throttle } from "@/lib/contracts/throttle";
import type { Runtime } from "../runtime";

interface Chore {
  topics: LiveEvent["type"][];
  atMostEveryMs: number;
  atLeastEveryMs?: number;
  run(runtime: Runtime): Promise<void>;
}

/** Runs a chore at the start and after such events, never twice at once. Returns `stop`. */
export function onEvents(
  runtime: Runtime,
  { topics, atMostEveryMs, atLeastEveryMs, run }: Chore,
): () => Promise<unknown> {
  const inTurn = pLimit(1);
  const start = throttle(() => {
    if (!runtime.closing.aborted && inTurn.pendingCount === 0)
      inTurn(run, runtime).catch(
        (err) =>
          runtime.storage.explain(err) ??
          runtime.log.error({ err, chore: run.name }, "A background chore failed"),
      );
  }, atMostEveryMs);
  const unsubscribe = runtime.bus.subscribe(({ type }) => topics.includes(type) && start());
  const timer = atLeastEveryMs ? setInterval(start, atLeastEveryMs) : undefined;
  start();
  return () => {
    clearInterval(timer);
    unsubscribe();
    return inTurn(() => {});
  };
}

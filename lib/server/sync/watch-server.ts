import { setTimeout as sleep } from "node:timers/promises";
import { AppError, isAppError } from "@/lib/contracts/errors";
import type { Adapter } from "../opencode/adapter";
import { type Following, followServer } from "./follow-server";
import type { SyncServices } from "./link";
import { createStatusReporter, statusAfterFailure } from "./server-status";

const firstRetryMs = 250;
const slowestRetryMs = 10_000;

/** Ends a connection that is to be replaced, not one that failed. */
export const reconnectNow = new AppError(
  "unreachable",
  "The connection is being renewed; try again in a moment.",
);

export interface Watcher {
  /** Undefined while the server is out of reach. */
  following(): Following | undefined;
  stop(): Promise<void>;
}

export interface Approach {
  /** Aborting `signal` ends all that the adapter has under way. */
  connect(signal: AbortSignal): Adapter | Promise<Adapter>;
  /** Where it can be known when the next attempt is worth making. */
  untilChange?(signal: AbortSignal): Promise<unknown> | undefined;
}

/** Follows one server until stopped, connecting again whenever the connection ends. */
export function watchServer(services: SyncServices, serverId: string, approach: Approach): Watcher {
  const report = createStatusReporter(services, serverId);
  const stopping = new AbortController();
  let connection = new AbortController();
  let following: Following | undefined;

  async function connectOnce(): Promise<never> {
    connection = new AbortController();
    const adapter = await approach.connect(connection.signal);
    following = followServer(services, { id: serverId, adapter, connection }, report);
    throw await following.ended;
  }

  async function run(): Promise<void> {
    for (
      let retryMs = firstRetryMs;
      !stopping.signal.aborted;
      retryMs = Math.min(retryMs * 2, slowestRetryMs)
    ) {
      const startedAt = Date.now();
      const failure = await connectOnce().catch((error: unknown) => error);
      following = undefined;
      if (stopping.signal.aborted) return;
      if (failure === reconnectNow) continue;
      if (!isAppError(failure)) services.log.error({ err: failure, serverId }, "Syncing failed");
      const change = approach.untilChange?.(stopping.signal)?.catch(() => {});
      await report(statusAfterFailure(failure)).catch((err) =>
        services.log.error({ err }, "Could not store a status"),
      );
      if (change || Date.now() - startedAt > slowestRetryMs) retryMs = firstRetryMs;
      await (change ?? sleep(retryMs, undefined, { signal: stopping.signal }).catch(() => {}));
    }
  }

  const finished = run();
  return {
    following: () => following,
    stop() {
      stopping.abort();
      connection.abort();
      return finished;
    },
  };
}

import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { AppError, isAppError } from "@/lib/contracts/errors";
import type { Adapter } from "../opencode/adapter";
import { withPlausibleRecords } from "../opencode/plausible";
import { type Following, followServer } from "./follow-server";
import type { SyncServices } from "./link";
import { createStatusReporter, type ServerStatus, statusAfterFailure } from "./server-status";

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
  const stopped = once(stopping.signal, "abort");
  let connection = new AbortController();
  let following: Following | undefined;

  async function connectOnce(): Promise<never> {
    connection = new AbortController();
    const adapter = withPlausibleRecords(await approach.connect(connection.signal));
    following = followServer(services, { id: serverId, adapter, connection }, report);
    throw await following.ended;
  }

  /** Without a database there is nothing to connect for, and the stored state is that of before. */
  async function reportFailure(failure: unknown): Promise<void> {
    const { storage, log } = services;
    const reportOrLog = (status: ServerStatus) =>
      report(status).catch((err) => storage.explain(err) ?? log.error({ err }, "Could not store a status"));
    await reportOrLog(statusAfterFailure(failure));
    if (!storage.problem()) return;
    await Promise.race([storage.untilMended(), stopped]);
    if (!stopping.signal.aborted) await reportOrLog({ state: "connecting" });
  }

  async function run(): Promise<void> {
    for (
      let retryMs = firstRetryMs;
      !stopping.signal.aborted;
      retryMs = Math.min(retryMs * 2, slowestRetryMs)
    ) {
      const startedAt = Date.now();
      const ending = await connectOnce().catch((error: unknown) => error);
      following = undefined;
      if (stopping.signal.aborted) return;
      if (ending === reconnectNow) continue;
      const failure = services.storage.explain(ending) ?? ending;
      if (!isAppError(failure)) services.log.error({ err: failure, serverId }, "Syncing failed");
      const change = approach.untilChange?.(stopping.signal)?.catch(() => {});
      await reportFailure(failure);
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

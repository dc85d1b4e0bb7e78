import { setTimeout as sleep } from "node:timers/promises";
import { isAppError } from "@/lib/contracts/errors";
import type { Connection } from "@/lib/contracts/servers";
import { connectOpencode } from "../opencode/connect";
import { type Following, followServer } from "./follow-server";
import type { SyncServices } from "./link";
import { createStatusReporter, statusAfterFailure } from "./server-status";

const firstRetryMs = 250;
const slowestRetryMs = 10_000;

export interface Watcher {
  /** Undefined while the server is out of reach. */
  following(): Following | undefined;
  stop(): Promise<void>;
}

/** Follows one server until stopped, connecting again whenever the connection ends. */
export function watchServer(
  services: SyncServices,
  serverId: string,
  readConnection: () => Connection,
): Watcher {
  const report = createStatusReporter(services, serverId);
  const stopping = new AbortController();
  let connection = new AbortController();
  let following: Following | undefined;

  async function connectOnce(): Promise<never> {
    connection = new AbortController();
    const adapter = await connectOpencode(readConnection(), services.masker, connection.signal);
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
      if (!isAppError(failure)) services.log.error({ err: failure, serverId }, "Syncing failed");
      await report(statusAfterFailure(failure)).catch((err) =>
        services.log.error({ err }, "Could not store a status"),
      );
      if (Date.now() - startedAt > slowestRetryMs) retryMs = firstRetryMs;
      await sleep(retryMs, undefined, { signal: stopping.signal }).catch(() => {});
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

import { once } from "node:events";
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import { AppError, isAppError } from "@/lib/contracts/errors";
import { throttle } from "@/lib/contracts/throttle";
import { selectUnsettledRequests } from "../archive/store-requests";
import { listActiveSessions, listUnfinishedSessions } from "../archive/store-sessions";
import type { Adapter, RemoteEvent } from "../opencode/adapter";
import { flooded } from "../opencode/transport";
import { attendToRequests } from "./attend";
import { type Action, carryOut } from "./carry-out";
import { handleEvent } from "./handle-event";
import type { Link, SyncServices } from "./link";
import { syncTranscript } from "./read-transcript";
import { reconcileDirectory } from "./reconcile-requests";
import { createSessionReconciler } from "./reconcile-sessions";
import type { ServerStatus } from "./server-status";
import { settleRequests } from "./settle-requests";
import { type LinkedSteering, linkSteering } from "./steer";
import { createTranscriptQueue } from "./transcript-queue";

const reconcileEveryMs = 10_000;
const progressEveryMs = 100;
const firstEventMs = 8000;
const maxReadsAtOnce = 16;
// Steps and reads that wait. Past that, it is quicker to connect again and reconcile.
const maxBacklog = 5000;

const directoriesOf = (sessions: { directory: string }[]) => sessions.map(({ directory }) => directory);

export interface Following {
  act(action: Action): Promise<void>;
  steering: LinkedSteering;
  listSavedApprovals: Adapter["listSavedApprovals"];
  /** Resolves, once nothing is left running, with the reason why the connection ended. */
  ended: Promise<unknown>;
}

function createAnnouncer({ bus }: SyncServices, serverId: string): Link["announce"] {
  const sessions = throttle(() => bus.publish({ type: "sessions", serverId }), 200);
  const usage = throttle(() => bus.publish({ type: "usage" }), 2000);
  const definitions = throttle(() => bus.publish({ type: "definitions", serverId }), 200);
  function requests(): void {
    bus.publish({ type: "requests", serverId });
    // A request opens or ends its session's wait.
    sessions();
  }
  return (topic) => ({ sessions, usage, requests, definitions })[topic]();
}

/** Keeps the archive in step over one connection. Events make it quick; reconciling makes it right. */
export function followServer(
  services: SyncServices,
  server: { id: string; adapter: Adapter; connection: AbortController },
  report: (status: ServerStatus) => Promise<void>,
): Following {
  const { id: serverId, adapter, connection } = server;
  const { signal } = connection;
  const fail = (error: unknown) => connection.abort(error);
  const link: Link = {
    ...services,
    serverId,
    adapter,
    signal,
    announce: createAnnouncer(services, serverId),
    readAgain: (opencodeId) => queue.addChanged(opencodeId, {}),
  };

  // Whatever concerns requests runs here, one thing at a time. Transcripts stay out, so they never delay it.
  const lane = pLimit(1);
  const reads = pLimit(maxReadsAtOnce);
  const queue = createTranscriptQueue((job) => reads(syncTranscript, link, job), services.rightOfWay, fail);
  const sessions = createSessionReconciler(link, queue);
  const stream = new EventTarget();
  let eventsMissed = true;
  let isFlooded = false;
  const rechecks = pLimit(1);

  /** A server that refuses one thing still serves the rest; the next round tries again. */
  function inLane(step: () => Promise<void>): Promise<void> {
    return lane(async () => {
      // SQLite answers at once, so a long lane would otherwise keep the process to itself.
      if (lane.pendingCount > 0) await nextTurn();
      if (!isFlooded) await step();
    }).catch((error) => {
      if (!isAppError(error, "refused", "not_found")) return fail(error);
      eventsMissed = true;
      services.log.warn({ serverId, reason: error.message }, "Skipped a step of syncing");
    });
  }

  /** A session at a time, so that however many wait, a new request gets in between. */
  async function recheckRequests(): Promise<void> {
    const sessions = await selectUnsettledRequests(link.db, serverId)
      .select("sessionId")
      .distinct()
      .execute();
    for (const { sessionId } of sessions)
      if (!signal.aborted) await inLane(() => settleRequests(link, sessionId));
    await inLane(() => attendToRequests(link));
  }

  function onEvent(event: RemoteEvent): unknown {
    isFlooded ||= lane.pendingCount + reads.pendingCount > maxBacklog;
    if (isFlooded) return fail(flooded());
    if ("sessionId" in event) {
      sessions.touch(event.sessionId);
      services.rightOfWay.noteWork();
    }
    switch (event.type) {
      case "connected":
      case "heartbeat":
        return stream.dispatchEvent(new Event("alive"));
      case "session-changed":
        return queue.addChanged(event.sessionId, { messageId: event.messageId });
      case "history-rewritten":
        return queue.addChanged(event.sessionId, { whole: true });
      case "definitions-changed":
        return link.announce("definitions");
      case "request-coming":
        return services.rightOfWay.holdForRequest();
      case "requests-in-doubt":
        eventsMissed = true;
        // One that has not begun will see all that this one would.
        return rechecks.pendingCount > 0 || rechecks(recheckRequests).catch(fail);
      default:
        return inLane(() => handleEvent(link, event));
    }
  }

  async function reconcile(): Promise<void> {
    const missed = eventsMissed;
    eventsMissed = false;
    const changed = await sessions.reconcile();
    queue.start();
    // Only these: reading a directory loads it, which can start its MCP servers.
    const atWork = directoriesOf(await listActiveSessions(link.db, serverId));
    const unfinished = missed ? directoriesOf(await listUnfinishedSessions(link.db, serverId)) : [];
    await recheckRequests();
    for (const directory of new Set([...atWork, ...changed, ...unfinished])) {
      signal.throwIfAborted();
      await inLane(() => reconcileDirectory(link, directory, missed));
    }
  }

  async function keepReconciling(): Promise<void> {
    // Subscribed first, so that nothing falls between the listing and the events.
    const silent = setTimeout(() => {
      fail(
        new AppError("unreachable", "The server answers but sends no events; a proxy may be buffering them."),
      );
    }, firstEventMs);
    await once(stream, "alive", { signal }).finally(() => clearTimeout(silent));

    await report({ state: "syncing", version: adapter.version });
    for (let caughtUp = false; ;) {
      await reconcile();
      const nextRound = Date.now() + reconcileEveryMs;
      do {
        signal.throwIfAborted();
        const { remaining, ...read } = queue.progress();
        const { total: sessionsTotal, ...listed } = sessions.counts();
        const unreadable = read.unreadable + listed.unreadable;
        caughtUp ||= remaining === 0;
        const sessionsSynced = Math.max(0, sessionsTotal - remaining - unreadable);
        await report({
          state: caughtUp ? "live" : "syncing",
          sessionsTotal,
          sessionsSynced,
          sessionsUnreadable: unreadable,
        });
        await sleep(remaining > 0 ? progressEveryMs : nextRound - Date.now(), undefined, { signal });
      } while (Date.now() < nextRound - progressEveryMs);
    }
  }

  return {
    act: (action) => lane(() => carryOut(link, action)),
    steering: linkSteering(link, queue.readNow, inLane),
    listSavedApprovals: adapter.listSavedApprovals,
    ended: Promise.all([keepReconciling().catch(fail), adapter.follow(onEvent).catch(fail)])
      .then(() => Promise.all([queue.stop(), lane(() => {})]))
      .then(() => signal.reason),
  };
}

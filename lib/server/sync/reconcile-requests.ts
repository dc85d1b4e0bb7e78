import type { Decision, RequestStatus } from "@/lib/contracts/requests";
import {
  clearDecision,
  endRequest,
  findRequest,
  listOpenRequests,
  listRequestsOf,
  remoteOf,
  storeRequest,
} from "../archive/store-requests";
import { findSession, listActiveSessions, storeActivity } from "../archive/store-sessions";
import { write } from "../db/helpers";
import type { RequestRow, SessionRow } from "../db/schema";
import { requestIdOf } from "../ids";
import type { Activity } from "../opencode/adapter";
import { couldBe, isStillWaiting, readToolCall } from "../opencode/waiting";
import { ensureSession, type Link } from "./link";

export const statusAfter = { once: "allowed", reject: "rejected", answer: "answered" } as const;

/** For a decision whose confirmation never came: only a tool that ran to its end proves that it arrived. */
async function settleUnconfirmed({ adapter }: Link, request: RequestRow): Promise<RequestStatus> {
  const { decision } = JSON.parse(request.decision ?? "{}") as Decision;
  const ran = (await readToolCall(adapter, remoteOf(request)))?.status === "completed";
  return ran && decision !== "reject" ? statusAfter[decision] : "outcome-unknown";
}

/** 1.x keeps a dead request, where it can still be approved and can break its directory's pending list. */
export async function discardIfIdle({ adapter, db, serverId }: Link, request: RequestRow): Promise<void> {
  const remote = remoteOf(request);
  const isDeleted = Boolean((await findSession(db, serverId, remote.session.id))?.goneAt);
  if (isDeleted || !(await adapter.listActivity([remote.session.directory]))[remote.session.id])
    await adapter.discard(remote);
}

/** Requests end without an event after an abort, a delete or a restart, so each open one is checked. */
export async function recheckRequests(link: Link, sessionId?: string): Promise<void> {
  for (const request of await listOpenRequests(link.db, link.serverId)) {
    if (sessionId && request.sessionId !== sessionId) continue;
    const unconfirmed = request.status === "sending";
    const waiting = await isStillWaiting(link.adapter, remoteOf(request));
    if (waiting) {
      if (!unconfirmed) continue;
      await write(link, (trx) => clearDecision(trx, request));
    } else {
      const status = unconfirmed ? await settleUnconfirmed(link, request) : "no-longer-pending";
      await write(link, (trx) => endRequest(trx, request, status));
    }
    link.announce("requests");
    if (!waiting) await discardIfIdle(link, request);
  }
}

export async function setActivity(link: Link, session: SessionRow, activity: Activity | null): Promise<void> {
  if (await storeActivity(link, session, activity)) link.announce("sessions");
}

async function findRequests(link: Link, session: SessionRow, eventsMissed: boolean): Promise<void> {
  const { adapter, db, serverId } = link;
  // An allowed call that is still running is not waiting, unless it was only let out of the project so far.
  const explained = (await listRequestsOf(db, session.id))
    .filter(
      (row) =>
        row.endedAt === null ||
        (row.status === "allowed" &&
          remoteOf(row).call &&
          remoteOf(row).content.action !== "external_directory"),
    )
    .map(remoteOf);
  for (const request of await adapter.listRequests({
    id: session.opencodeId,
    directory: session.directory,
  })) {
    const known = await findRequest(db, requestIdOf(serverId, request.id));
    if (known && known.status !== "no-longer-pending") continue;
    // While the stream holds, every request reaches us as an event, and there is nothing to guess.
    const guess = request.content.kind === "unreadable";
    if (guess && (!eventsMissed || explained.some((other) => couldBe(request, other)))) continue;
    if (!(await isStillWaiting(adapter, request))) continue;
    await storeRequest(link, session, request);
    link.announce("requests");
  }
}

/** Finds out which sessions are at work in a directory, and what they wait for. */
export async function reconcileDirectory(
  link: Link,
  directory: string,
  eventsMissed: boolean,
): Promise<void> {
  const atWork = await link.adapter.listActivity([directory]);
  for (const session of await listActiveSessions(link.db, link.serverId)) {
    if (session.directory === directory && !atWork[session.opencodeId])
      await setActivity(link, session, null);
  }
  for (const [opencodeId, activity] of Object.entries(atWork)) {
    const session = await ensureSession(link, opencodeId);
    // 1.x goes on reporting a deleted session as busy.
    if (!session || session.goneAt !== null || (session.active && session.directory !== directory)) continue;
    if (!session.active) await setActivity(link, session, activity);
    await findRequests(link, session, eventsMissed);
  }
}

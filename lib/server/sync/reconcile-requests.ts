import { findRequest, listRequestsOf, remoteOf, storeRequest } from "../archive/store-requests";
import { listActiveSessions, storeActivity } from "../archive/store-sessions";
import type { SessionRow } from "../db/schema";
import { requestIdOf } from "../ids";
import type { Activity } from "../opencode/adapter";
import { couldBe, readFate } from "../opencode/waiting";
import { attendToRequests } from "./attend";
import { ensureSession, type Link } from "./link";

export async function setActivity(link: Link, session: SessionRow, activity: Activity | null): Promise<void> {
  if (await storeActivity(link, session, activity)) link.announce("sessions");
  // How the turn ended is told from a read that begins after it.
  if (!activity && session.owesNotice) link.readAgain(session.opencodeId);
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
    const guess = request.kind === "unreadable";
    if (guess && (!eventsMissed || explained.some((other) => couldBe(request, other)))) continue;
    if ((await readFate(adapter, request)) !== "waiting") continue;
    const whole = await adapter.readRequest(request);
    // It has been waiting while we were away.
    const askedAt = Math.round(Math.min(whole?.startedAt ?? Infinity, Date.now()));
    const stored = whole && (await storeRequest(link, session, whole, askedAt));
    if (stored) await attendToRequests(link, stored);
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

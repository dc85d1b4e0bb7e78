import { isAccepted } from "@/lib/contracts/machine-terms";
import type { Decision, InboxRequest } from "@/lib/contracts/requests";
import type { AccessibleServer } from "../access/server-access";
import { selectUsers } from "../accounts/users";
import { decisionOf, isPermission, remoteOf } from "../archive/store-requests";
import { isAmong } from "../db/helpers";
import type { Db, RequestRow } from "../db/schema";
import { createProjectNamer } from "../projects/list-projects";
import type { Context } from "../runtime";
import { readTrees, selectSessions } from "../sessions/read-sessions";
import { isInContact } from "../sync/server-status";

function reasonOf(decision: Decision | undefined): string | null {
  if (decision?.decision === "answer") return decision.answers.map((chosen) => chosen.join(", ")).join("\n");
  return (decision?.decision === "reject" && decision.message) || null;
}

function describeEnding(row: RequestRow) {
  const { status, cause, endedAt } = row;
  const decision = decisionOf(row);
  const waitedUntil = row.decidedAt ?? endedAt;
  return {
    status,
    cause,
    endedAt,
    decision: decision?.decision ?? null,
    reason: reasonOf(decision),
    decidedBy: row.decidedByName,
    byGrant: row.byGrant === 1,
    waitedMs: waitedUntil && Math.max(0, waitedUntil - row.askedAt),
    final: row.final === 1,
  };
}

async function countOpenPermissions(db: Db, sessionIds: string[]): Promise<Map<string, number>> {
  const counts = await db
    .selectFrom("requests")
    .select((eb) => ["sessionId", eb.fn.countAll<number>().as("count")])
    .where("endedAt", "is", null)
    .where("action", "!=", "question")
    .where(isAmong("sessionId", sessionIds))
    .groupBy("sessionId")
    .execute();
  return new Map(counts.map(({ sessionId, count }) => [sessionId, count]));
}

/** Leaves out requests of servers that are not in `servers`. */
export async function presentRequests(
  context: Context,
  servers: Map<string, AccessibleServer>,
  rows: RequestRow[],
): Promise<InboxRequest[]> {
  if (rows.length === 0) return [];
  const { db } = context;
  const sessionIds = rows.map((row) => row.sessionId);
  const [nameOf, sessions, people, openPermissions] = await Promise.all([
    createProjectNamer(context),
    selectSessions(db).where(isAmong("id", sessionIds)).execute(),
    selectUsers(db).execute(),
    countOpenPermissions(db, sessionIds),
  ]);
  const sessionsById = new Map(sessions.map((session) => [session.id, session]));
  const { pathTo } = await readTrees(
    db,
    sessions.map((session) => session.rootId),
  );

  return rows.flatMap((row): InboxRequest[] => {
    const session = sessionsById.get(row.sessionId);
    const server = servers.get(row.serverId);
    if (!session || !server) return [];
    const { id, opencodeId, askedAt, sessionId } = row;
    const { content, agent, claim } = remoteOf(row);
    const request = {
      id,
      opencodeId,
      askedAt,
      sessionId,
      ...content,
      ...describeEnding(row),
      sessionPath: pathTo(sessionId),
      agent: agent ?? session.agent,
      projectName: nameOf(session.projectId),
      directory: session.directory,
      serverName: server.name,
      owner:
        (server.kind === "personal" && people.find((person) => person.id === server.ownerId)?.name) || null,
      stale: !isInContact(server.state),
      canAct: server.access.act && isAccepted(server, "approvals"),
      canGrant: claim !== null,
      siblings: isPermission(row) && row.endedAt === null ? (openPermissions.get(sessionId) ?? 1) - 1 : 0,
    };
    return [request];
  });
}

import type { PageQuery } from "@/lib/contracts/paging";
import type { InboxRequest } from "@/lib/contracts/requests";
import { type AccessibleServer, notFound, visibleServers } from "../access/server-access";
import { findRequest, remoteOf } from "../archive/store-requests";
import { isAmong, isPast, toPage } from "../db/helpers";
import type { RequestRow } from "../db/schema";
import { createProjectNamer } from "../projects/list-projects";
import type { Context } from "../runtime";
import { readTrees, selectSessions } from "../sessions/read-sessions";
import { isInContact } from "../sync/server-status";

/** Leaves out requests of servers that are not in `servers`. */
async function presentRequests(context: Context, servers: Map<string, AccessibleServer>, rows: RequestRow[]) {
  const { db } = context;
  const nameOf = await createProjectNamer(context);
  const sessions = await selectSessions(db)
    .where(
      isAmong(
        "id",
        rows.map((row) => row.sessionId),
      ),
    )
    .execute();
  const sessionsById = new Map(sessions.map((session) => [session.id, session]));
  const { pathTo } = await readTrees(
    db,
    sessions.map((session) => session.rootId),
  );

  return rows.flatMap((row): InboxRequest[] => {
    const session = sessionsById.get(row.sessionId);
    const server = servers.get(row.serverId);
    if (!session || !server) return [];
    const { id, opencodeId, status, askedAt, sessionId } = row;
    const request = {
      id,
      opencodeId,
      status,
      askedAt,
      sessionId,
      ...remoteOf(row).content,
      sessionPath: pathTo(sessionId),
      agent: session.agent,
      projectName: nameOf(session.projectId),
      directory: session.directory,
      serverName: server.name,
      stale: !isInContact(server.state),
      canAct: server.access.act,
      decidedBy: row.decidedByName,
    };
    return [request];
  });
}

export async function listInbox(context: Context, { limit, cursor }: PageQuery) {
  const servers = await visibleServers(context);
  const open = context.db
    .selectFrom("requests")
    .where("endedAt", "is", null)
    .where(isAmong("serverId", [...servers.keys()]));
  const { total } = await open.select((eb) => eb.fn.countAll<number>().as("total")).executeTakeFirstOrThrow();
  const rows = await open
    .selectAll()
    .where(isPast(cursor, ["askedAt", "id"], "asc"))
    .orderBy("askedAt")
    .orderBy("id")
    .limit(limit + 1)
    .execute();
  const { items, nextCursor } = toPage(rows, limit, (row) => [row.askedAt, row.id]);
  return { items: await presentRequests(context, servers, items), nextCursor, total };
}

export async function getRequest(context: Context, id: string): Promise<InboxRequest> {
  const row = await findRequest(context.db, id);
  const [request] = row ? await presentRequests(context, await visibleServers(context), [row]) : [];
  if (!request) throw notFound("request");
  return request;
}

import { sql } from "kysely";
import { dayMs } from "@/lib/contracts/days";
import type { Page } from "@/lib/contracts/paging";
import type { Session, SessionDetail, SessionLink, SessionsQuery } from "@/lib/contracts/sessions";
import { notFound, requireAccess, visibleServers } from "../access/server-access";
import { isPurged } from "../archive/store-sessions";
import { isAmong, isPast, toPage } from "../db/helpers";
import { type Db, flag, type ServerRow, type SessionRow } from "../db/schema";
import { toDollars } from "../money";
import { createProjectNamer, type ProjectNamer } from "../projects/list-projects";
import type { Context } from "../runtime";
import { isInContact } from "../sync/server-status";

const sortColumns = { updated: "updatedAt", created: "createdAt", cost: "treeCost" } as const;

export const selectSessions = (db: Db) => db.selectFrom("sessions").selectAll();

function presentSession(row: SessionRow, server: ServerRow, nameOf: ProjectNamer): Session {
  const { id, opencodeId, title, state, serverId, projectId, directory } = row;
  const { parentId, rootId, agent, model, createdAt, updatedAt } = row;
  return {
    id,
    opencodeId,
    title,
    state,
    serverId,
    projectId,
    projectName: nameOf(projectId),
    directory,
    parentId,
    rootId,
    agent,
    model,
    createdAt,
    updatedAt,
    stale: !isInContact(server.state),
    serverName: server.name,
    cost: toDollars(row.cost),
    costWithSubagents: toDollars(row.treeCost),
    archived: row.archived === 1,
  };
}

export async function listSessions(context: Context, query: SessionsQuery): Promise<Page<Session>> {
  const servers = await visibleServers(context);
  const order = sortColumns[query.sort];
  const exact = {
    state: query.state,
    projectId: query.project,
    serverId: query.server,
    model: query.model,
    opencodeId: query.opencodeId,
    directory: query.directory,
    archived: query.archived === undefined ? undefined : flag(query.archived),
  };
  const titlePattern = `%${query.title?.trim().replace(/[!%_]/g, "!$&")}%`;

  const rows = await selectSessions(context.db)
    .where("parentId", "is", null)
    .where("purgedAt", "is", null)
    .where(isAmong("serverId", [...servers.keys()]))
    .where((eb) => eb.and(exact))
    .$if(Boolean(query.title), (list) =>
      list.where(sql<boolean>`lower(title) like lower(${titlePattern}) escape '!'`),
    )
    .where(isPast(query.cursor, [order, "id"], "desc"))
    .orderBy(order, "desc")
    .orderBy("id", "desc")
    .limit(query.limit + 1)
    .execute();

  const nameOf = await createProjectNamer(context);
  const { items, nextCursor } = toPage(rows, query.limit, (row) => [row[order], row.id]);
  return {
    items: items.map((row) => presentSession(row, servers.get(row.serverId) as ServerRow, nameOf)),
    nextCursor,
  };
}

export async function requireSession(context: Context, id: string) {
  const session = await selectSessions(context.db).where("id", "=", id).executeTakeFirst();
  if (!session) throw notFound("session");
  return { session, server: await requireAccess(context, session.serverId, "see", "session") };
}

export async function requireSessionToAct(context: Context, sessionId: string) {
  const { session } = await requireSession(context, sessionId);
  await requireAccess(context, session.serverId, "act", "session");
  return session;
}

/** Every session of these trees, and a way to get the path from a root down to any one of them. */
export async function readTrees(db: Db, rootIds: string[]) {
  const members = await db
    .selectFrom("sessions")
    .select(["id", "parentId", "title"])
    .where(isAmong("rootId", rootIds))
    .orderBy("createdAt")
    .execute();
  const byId = new Map(members.map((member) => [member.id, member]));

  function pathTo(id: string | null): SessionLink[] {
    const member = byId.get(id ?? "");
    return member ? [...pathTo(member.parentId), { id: member.id, title: member.title }] : [];
  }
  return { members, pathTo };
}

async function listQueuers(db: Db, sessionId: string): Promise<string[]> {
  const queued = await db
    .selectFrom("prompts")
    .select("personName")
    .where((eb) => eb.and({ sessionId, state: "sent" as const }))
    .where("messageId", "is", null)
    .where("textHash", "is not", null)
    .where("at", ">", Date.now() - dayMs)
    .execute();
  return queued.map(({ personName }) => personName);
}

export async function getSession(context: Context, id: string): Promise<SessionDetail> {
  const { session, server } = await requireSession(context, id);
  const { members, pathTo } = await readTrees(context.db, [session.rootId]);
  return {
    ...presentSession(session, server, await createProjectNamer(context)),
    canAct: server.access.act,
    accepts: server.accepts,
    synced: session.syncedFingerprint !== null,
    purged: await isPurged(context.db, session),
    queuedBy: server.version?.startsWith("2.") ? await listQueuers(context.db, id) : [],
    undone: session.revertedFrom !== null,
    failure: session.failed ? null : session.failure,
    problem: session.problem,
    retry: session.retry,
    ancestors: pathTo(session.parentId),
    subagents: members.filter(({ parentId }) => parentId === id).map(({ id, title }) => ({ id, title })),
  };
}

import type { Page, PageQuery } from "@/lib/contracts/paging";
import type { Server } from "@/lib/contracts/servers";
import {
  type Access,
  type AccessibleServer,
  notFound,
  requireAccess,
  visibleServers,
} from "../access/server-access";
import { slicePage } from "../db/helpers";
import type { Context } from "../runtime";

function presentServer(server: AccessibleServer): Server {
  const { id, name, url, username, kind, version, state, problem, lastContactAt } = server;
  const sessions = {
    total: server.sessionsTotal,
    synced: server.sessionsSynced,
    unreadable: server.sessionsUnreadable,
  };
  return {
    id,
    name,
    url,
    username,
    kind,
    version,
    state,
    problem,
    lastContactAt,
    sessions,
    canManage: server.access.manage,
  };
}

export async function listServers(context: Context, page: PageQuery): Promise<Page<Server>> {
  const servers = [...(await visibleServers(context)).values()];
  return slicePage(servers.filter((server) => server.removedAt === null).map(presentServer), page);
}

export async function requireServer(
  context: Context,
  id: string,
  right: keyof Access,
): Promise<AccessibleServer> {
  const server = await requireAccess(context, id, right, "server");
  if (server.removedAt !== null) throw notFound("server");
  return server;
}

export async function getServer(context: Context, id: string): Promise<Server> {
  return presentServer(await requireServer(context, id, "see"));
}

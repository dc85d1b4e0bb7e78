import type { Page } from "@/lib/contracts/paging";
import type { Server, ServersQuery } from "@/lib/contracts/servers";
import {
  type AccessibleServer,
  isKnown,
  listAllServers,
  notFound,
  requireAccess,
  sharingOf,
} from "../access/server-access";
import { selectUsers } from "../accounts/users";
import { slicePage } from "../db/helpers";
import type { Context } from "../runtime";

function presentServer(server: AccessibleServer, names: Map<string, string>): Server {
  const { id, name, url, username, kind, version, state, problem, lastContactAt, access, ownerId } = server;
  const withName = (personId: string) => ({ id: personId, name: names.get(personId) ?? "" });
  const sharing = sharingOf(server);
  return {
    id,
    name,
    url,
    username,
    kind,
    accepts: server.accepts,
    version,
    state,
    problem,
    lastContactAt,
    access,
    sessions: {
      total: server.sessionsTotal,
      synced: server.sessionsSynced,
      unreadable: server.sessionsUnreadable,
    },
    owner: ownerId ? withName(ownerId) : null,
    sharing: { ...sharing, people: sharing.people.map((person) => ({ ...person, ...withName(person.id) })) },
  };
}

async function listKnownServers(context: Context, removed: boolean): Promise<Server[]> {
  const servers = (await listAllServers(context)).filter(
    (server) => isKnown(server) && (server.removedAt !== null) === removed,
  );
  const names = new Map((await selectUsers(context.db).execute()).map(({ id, name }) => [id, name]));
  return servers.map((server) => presentServer(server, names));
}

export async function listServers(
  context: Context,
  { removed = false, ...page }: ServersQuery,
): Promise<Page<Server>> {
  return slicePage(await listKnownServers(context, removed), page);
}

export async function getServer(context: Context, id: string, removed = false): Promise<Server> {
  const server = (await listKnownServers(context, removed)).find((each) => each.id === id);
  if (!server) throw notFound("server");
  return server;
}

export async function requireManagedServer(context: Context, id: string): Promise<AccessibleServer> {
  const server = await requireAccess(context, id, "manage", "server");
  if (server.removedAt !== null) throw notFound("server");
  return server;
}

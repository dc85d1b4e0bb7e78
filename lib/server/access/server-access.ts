import { AppError } from "@/lib/contracts/errors";
import { type Actor, hasScope } from "@/lib/contracts/roles";
import type { Sharing } from "@/lib/contracts/servers";
import type { ServerRow } from "../db/schema";
import type { Context } from "../runtime";

export interface Access {
  /** Its sessions, transcripts, paths and requests. */
  see: boolean;
  /** Answer its requests and steer its sessions, which amounts to a shell on that machine. */
  act: boolean;
  /** Change or remove it, and say who may use it. */
  manage: boolean;
}

export type AccessibleServer = ServerRow & { access: Access };

export const sharingOf = (server: Pick<ServerRow, "sharing">): Sharing => JSON.parse(server.sharing);

/** The one decision that pages, the API, exports and the live stream all go through. */
export function decideAccess(actor: Actor, server: Pick<ServerRow, "kind" | "ownerId" | "sharing">): Access {
  const sharing = sharingOf(server);
  const named = sharing.people.find(({ id }) => id === actor.id);
  const isPersonal = server.kind === "personal";
  // Adding a team server gives no lasting rights. A personal one has no owner only until the first account exists.
  const isOwner =
    isPersonal && (server.ownerId === null ? actor.role === "admin" : server.ownerId === actor.id);

  const see = isOwner || sharing.everyone !== "nothing" || named !== undefined;
  const mayAct = isOwner || sharing.everyone === "acts" || named?.mayAct === true;
  return {
    see,
    act: mayAct && hasScope(actor, "requests:answer"),
    manage: isPersonal ? isOwner && hasScope(actor, "servers:edit-own") : hasScope(actor, "servers:manage"),
  };
}

/** That it exists, and its settings. An admin knows of a team server that was narrowed to others. */
export const isKnown = ({ access }: AccessibleServer) => access.see || access.manage;

/** Removed servers too, since their archive stays. */
export async function listAllServers({ db, actor, storage }: Context): Promise<AccessibleServer[]> {
  const servers = await db.selectFrom("servers").selectAll().orderBy("createdAt").orderBy("id").execute();
  // The stored state is then out of date, and cannot be put right.
  const problem = storage.problem()?.message;
  const stalled = problem && ({ state: "error", problem } as const);
  return servers.map((server) => ({ ...server, ...stalled, access: decideAccess(actor, server) }));
}

export async function visibleServers(context: Context): Promise<Map<string, AccessibleServer>> {
  const servers = await listAllServers(context);
  return new Map(servers.filter(({ access }) => access.see).map((server) => [server.id, server]));
}

/** Much less to read, where the ids are all that matters. */
export async function visibleServerIds({ db, actor }: Context): Promise<string[]> {
  const servers = await db.selectFrom("servers").select(["id", "kind", "ownerId", "sharing"]).execute();
  return servers.filter((server) => decideAccess(actor, server).see).map(({ id }) => id);
}

/** What the actor may not see is reported as missing, so that its existence does not show. */
export async function requireAccess(
  context: Context,
  serverId: string,
  right: keyof Access,
  thing: string,
): Promise<AccessibleServer> {
  const row = await context.db
    .selectFrom("servers")
    .selectAll()
    .where("id", "=", serverId)
    .executeTakeFirst();
  const server = row && { ...row, access: decideAccess(context.actor, row) };
  if (server?.access[right]) return server;
  if (!server?.access.see) throw notFound(thing);
  throw new AppError("forbidden", `You may not ${right === "act" ? "act on" : "change"} ${server.name}.`);
}

export const notFound = (thing: string) => new AppError("not_found", `There is no such ${thing}.`);

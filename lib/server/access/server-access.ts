import { AppError } from "@/lib/contracts/errors";
import { type Actor, hasScope } from "@/lib/contracts/roles";
import type { ServerRow } from "../db/schema";
import type { Context } from "../runtime";

export interface Access {
  /** Its sessions, transcripts, paths and requests. */
  see: boolean;
  /** Answer its requests and steer its sessions, which amounts to a shell on that machine. */
  act: boolean;
  /** Change or remove it. */
  manage: boolean;
}

export type AccessibleServer = ServerRow & { access: Access };

/** The one decision that pages, the API and the live stream all go through. */
export function decideAccess(actor: Actor, server: Pick<ServerRow, "kind" | "ownerId">): Access {
  const isAdmin = hasScope(actor, "servers:manage");
  if (server.kind === "team") return { see: true, act: hasScope(actor, "requests:answer"), manage: isAdmin };
  // A personal server is without an owner only until the first account exists.
  const isOwner = server.ownerId === null ? isAdmin : server.ownerId === actor.id;
  return {
    see: isOwner,
    act: isOwner && hasScope(actor, "requests:answer"),
    manage: isOwner && hasScope(actor, "servers:edit-own"),
  };
}

/** Removed servers too, since their archive stays. */
export async function listAllServers({ db, actor }: Context): Promise<AccessibleServer[]> {
  const servers = await db.selectFrom("servers").selectAll().orderBy("createdAt").orderBy("id").execute();
  return servers.map((server) => ({ ...server, access: decideAccess(actor, server) }));
}

export async function visibleServers(context: Context): Promise<Map<string, AccessibleServer>> {
  const servers = await listAllServers(context);
  return new Map(servers.filter(({ access }) => access.see).map((server) => [server.id, server]));
}

/** What the actor may not see is reported as missing, so that its existence does not show. */
export async function requireAccess(
  context: Context,
  serverId: string | undefined,
  right: keyof Access,
  thing: string,
): Promise<AccessibleServer> {
  const server = (await visibleServers(context)).get(serverId ?? "");
  if (!server) throw notFound(thing);
  if (server.access[right]) return server;
  throw new AppError("forbidden", `You may not ${right === "act" ? "act on" : "change"} ${server.name}.`);
}

export const notFound = (thing: string) => new AppError("not_found", `There is no such ${thing}.`);

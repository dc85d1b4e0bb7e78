import { AppError } from "@/lib/contracts/errors";
import type { Connection, NewServer, Server, ServerChange } from "@/lib/contracts/servers";
import { requireScope } from "../access/require-scope";
import { findUser } from "../accounts/users";
import { endRequest, listOpenRequests } from "../archive/store-requests";
import { listActiveSessions, updateSessions } from "../archive/store-sessions";
import { recordAudit } from "../audit/record-audit";
import { type Store, write } from "../db/helpers";
import type { Db, ServerRow } from "../db/schema";
import { endLapsedGrants } from "../grants/end-lapsed-grants";
import { lapseGrants } from "../grants/store-grants";
import type { Context } from "../runtime";
import { getServer, requireManagedServer } from "./read-servers";
import { findTeamServer, saveServer, teamServer } from "./save-server";

async function requireFreeAddress(trx: Db, url: string): Promise<ServerRow | undefined> {
  const personal = await trx
    .selectFrom("servers")
    .select("id")
    .where((eb) => eb.and({ url, kind: "personal" }))
    .where("removedAt", "is", null)
    .executeTakeFirst();
  if (personal)
    throw new AppError("conflict", `${url} is a personal server here; its owner can open it to the team.`);
  const earlier = await findTeamServer(trx, url);
  if (earlier?.removedAt === null)
    throw new AppError("conflict", `${url} is already here, as ${earlier.name}.`);
  return earlier;
}

async function applyChange({ fleet, bus }: Context, serverId: string): Promise<void> {
  await fleet.reloadFor(serverId);
  bus.publish({ type: "servers", serverId });
}

export function testConnection(context: Context, connection: Connection): Promise<{ version: string }> {
  requireScope(context.actor, "servers:manage");
  return context.fleet.probe(connection);
}

export async function addServer(context: Context, server: NewServer): Promise<Server> {
  const { version } = await testConnection(context, server);
  const serverId = await write(context, async (trx) => {
    const earlier = await requireFreeAddress(trx, server.url);
    const ownerId = (await findUser(trx, { id: context.actor.id }))?.id ?? null;
    const id = await saveServer(trx, context.vault, { ...server, ...teamServer, ownerId, version }, earlier);
    const detail = { name: server.name, url: server.url };
    await recordAudit(trx, context.actor, { action: "server.add", serverId: id, detail });
    return id;
  });
  await applyChange(context, serverId);
  return getServer(context, serverId);
}

function changedConnection({ vault }: Context, server: ServerRow, change: ServerChange): Connection {
  if (server.accepts)
    throw new AppError("invalid", "A connected machine has no address or password here, only a name.");
  const { url = server.url, username = server.username, password } = change;
  // Or anyone who may edit a server could have its password delivered to an address of their own.
  if (url !== server.url && password === undefined) {
    throw new AppError("invalid", "Enter the password again: the stored one is never sent to a new address.");
  }
  return { url, username, password: password ?? vault.open(server.sealedPassword) };
}

export async function testServer(
  context: Context,
  id: string,
  change: ServerChange,
): Promise<{ version: string }> {
  const server = await requireManagedServer(context, id);
  return context.fleet.probe(changedConnection(context, server, change));
}

export async function editServer(context: Context, id: string, change: ServerChange): Promise<Server> {
  const server = await requireManagedServer(context, id);
  const { name = server.name, url = server.url, username = server.username, password } = change;
  // A server that is offline can still be renamed.
  if (url !== server.url || username !== server.username || password !== undefined) {
    await testServer(context, id, change);
  }
  await write(context, async (trx) => {
    if (url !== server.url) await requireFreeAddress(trx, url);
    const sealedPassword = password === undefined ? server.sealedPassword : context.vault.seal(password);
    await trx
      .updateTable("servers")
      .set({ name, url, username, sealedPassword })
      .where("id", "=", id)
      .execute();
    // They were given for another machine.
    if (url !== server.url) await lapseGrants(trx, { serverId: id });
    await recordAudit(trx, context.actor, {
      action: "server.edit",
      serverId: id,
      detail: { name, url, username, password: password === undefined ? undefined : "changed" },
    });
  });
  await applyChange(context, id);
  return getServer(context, id);
}

/** For a server whose watcher has stopped for good: nobody will tell us how its work ends. */
export function closeOpenWork(store: Store, serverId: string): Promise<void> {
  return write(store, async (trx) => {
    await trx.updateTable("servers").set({ state: "offline" }).where("id", "=", serverId).execute();
    for (const request of await listOpenRequests(trx, serverId)) {
      const status = request.status === "sending" ? "outcome-unknown" : "no-longer-pending";
      await endRequest(trx, request, { status, cause: "server-removed" });
    }
    await endLapsedGrants(trx);
    const active = await listActiveSessions(trx, serverId);
    await updateSessions(
      trx,
      active.map(({ id }) => id),
      { active: 0, retry: null },
    );
  });
}

export async function removeServer(context: Context, id: string): Promise<void> {
  const { name, url } = await requireManagedServer(context, id);
  await write(context, async (trx) => {
    const removed = { removedAt: Date.now(), sealedPassword: context.vault.seal(""), machineHash: null };
    await trx.updateTable("servers").set(removed).where("id", "=", id).execute();
    await recordAudit(trx, context.actor, { action: "server.remove", serverId: id, detail: { name, url } });
  });
  await context.fleet.reloadFor(id);
  await closeOpenWork(context, id);
  for (const type of ["servers", "requests", "sessions"] as const)
    context.bus.publish({ type, serverId: id });
}

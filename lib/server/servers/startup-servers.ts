import type { Connection, NewServer } from "@/lib/contracts/servers";
import { findFirstAdminId } from "../accounts/users";
import { commandLine, recordAudit } from "../audit/record-audit";
import { write } from "../db/helpers";
import type { Db, ServerRow } from "../db/schema";
import type { Runtime } from "../runtime";
import type { Vault } from "../vault";
import { closeOpenWork } from "./manage-servers";
import { findTeamServer, type Placement, saveServer, teamServer } from "./save-server";

// These are saved untested: at start-up a server may simply not be up yet.

/** A name or password entered in Settings survives a start that brings none of its own. */
async function saveAtStartup(
  trx: Db,
  vault: Vault,
  server: NewServer & Placement,
  earlier: ServerRow | undefined,
): Promise<void> {
  const keepsPassword = earlier?.url === server.url && server.password === "";
  const login = keepsPassword && { username: earlier.username, password: vault.open(earlier.sealedPassword) };
  const name = earlier?.name ?? server.name;
  const serverId = await saveServer(trx, vault, { ...server, name, ...login }, earlier);
  if (earlier?.removedAt !== null)
    await recordAudit(trx, commandLine, {
      action: "server.add",
      serverId,
      detail: { name, url: server.url },
    });
}

export function registerTeamServer(
  runtime: Runtime,
  connection: Connection,
  name = new URL(connection.url).host,
) {
  return write(runtime, async (trx) => {
    const earlier = await findTeamServer(trx, connection.url);
    await saveAtStartup(trx, runtime.vault, { ...connection, name, ...teamServer }, earlier);
  });
}

/** `localKey` names the data that the server holds, so its archive carries on when its address changes. */
export async function registerLocalServer(
  runtime: Runtime,
  localKey: string,
  server: NewServer,
): Promise<void> {
  const superseded = await write(runtime, async (trx) => {
    const earlier = await trx
      .selectFrom("servers")
      .selectAll()
      .where("localKey", "=", localKey)
      .executeTakeFirst();
    const ownerId = (await findFirstAdminId(trx)) ?? null;
    const placement = { kind: "personal", ownerId, localKey } as const;
    await saveAtStartup(trx, runtime.vault, { ...server, ...placement }, earlier);
    const others = await trx
      .updateTable("servers")
      .set({ removedAt: Date.now() })
      .where("localKey", "!=", localKey)
      .where("removedAt", "is", null)
      .returning("id")
      .execute();
    for (const { id } of others)
      await recordAudit(trx, commandLine, { action: "server.remove", serverId: id });
    return others;
  });
  for (const { id } of superseded) await closeOpenWork(runtime, id);
}

import type { Connection, NewServer } from "@/lib/contracts/servers";
import { findFirstUserId } from "../accounts/users";
import { commandLine, recordAudit } from "../audit/record-audit";
import { write } from "../db/helpers";
import type { ServerRow } from "../db/schema";
import type { Runtime } from "../runtime";
import type { Vault } from "../vault";
import { closeOpenWork } from "./manage-servers";
import { findTeamServer, saveServer, teamServer } from "./save-server";

// These are saved untested: at start-up a server may simply not be up yet.

/** A name or password entered in Settings survives a start that brings none of its own. */
function withEarlier(vault: Vault, server: NewServer, earlier: ServerRow | undefined): NewServer {
  const keepsPassword = earlier?.url === server.url && server.password === "";
  const login = keepsPassword && { username: earlier.username, password: vault.open(earlier.sealedPassword) };
  return { ...server, name: earlier?.name ?? server.name, ...login };
}

export function registerTeamServer(
  runtime: Runtime,
  connection: Connection,
  name = new URL(connection.url).host,
) {
  return write(runtime, async (trx) => {
    const earlier = await findTeamServer(trx, connection.url);
    const server = withEarlier(runtime.vault, { ...connection, name }, earlier);
    const serverId = await saveServer(trx, runtime.vault, { ...server, ...teamServer }, earlier);
    const detail = { name: server.name, url: server.url };
    if (earlier?.removedAt !== null)
      await recordAudit(trx, commandLine, { action: "server.add", serverId, detail });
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
    const ownerId = (await findFirstUserId(trx)) ?? null;
    const placement = { kind: "personal", ownerId, localKey } as const;
    await saveServer(
      trx,
      runtime.vault,
      { ...withEarlier(runtime.vault, server, earlier), ...placement },
      earlier,
    );
    return trx
      .updateTable("servers")
      .set({ removedAt: Date.now() })
      .where("localKey", "!=", localKey)
      .where("removedAt", "is", null)
      .returning("id")
      .execute();
  });
  for (const { id } of superseded) await closeOpenWork(runtime, id);
}

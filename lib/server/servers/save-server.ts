import type { NewServer, Sharing } from "@/lib/contracts/servers";
import type { Db, ServerRow } from "../db/schema";
import { newId } from "../ids";
import type { Vault } from "../vault";

export type Placement = Pick<ServerRow, "kind" | "ownerId" | "localKey">;

export const defaultSharing: Record<ServerRow["kind"], Sharing> = {
  team: { everyone: "acts", people: [] },
  personal: { everyone: "nothing", people: [] },
};

export const teamServer: Placement = { kind: "team", ownerId: null, localKey: null };

/** The team server at this address, a current one before a removed one. */
export async function findTeamServer(db: Db, url: string): Promise<ServerRow | undefined> {
  const servers = await db
    .selectFrom("servers")
    .selectAll()
    .where((eb) => eb.and({ url, kind: "team" }))
    .execute();
  return servers.find((server) => server.removedAt === null) ?? servers[0];
}

/** Writes a new server or, given `earlier`, brings that one back with its archive and who may see it. Returns the id. */
export async function saveServer(
  trx: Db,
  vault: Vault,
  { password, ownerId, ...server }: NewServer & Placement & { version?: string },
  earlier: ServerRow | undefined,
): Promise<string> {
  const row = { ...server, sealedPassword: vault.seal(password), removedAt: null };
  if (earlier) {
    await trx.updateTable("servers").set(row).where("id", "=", earlier.id).execute();
    return earlier.id;
  }
  const id = newId();
  const progress = { sessionsTotal: 0, sessionsSynced: 0, sessionsUnreadable: 0 };
  await trx
    .insertInto("servers")
    .values({
      ...row,
      ...progress,
      id,
      ownerId,
      sharing: JSON.stringify(defaultSharing[server.kind]),
      state: "connecting",
      createdAt: Date.now(),
    })
    .execute();
  return id;
}

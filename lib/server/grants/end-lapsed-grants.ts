import { decideAccess } from "../access/server-access";
import { findAbsentActor } from "../accounts/identify";
import type { Db } from "../db/schema";
import { isStanding, lapseGrants } from "./store-grants";

/** Call it in any transaction that can take away a right to act. Getting the right back revives nothing. */
export async function endLapsedGrants(trx: Db): Promise<void> {
  const authors = await trx
    .selectFrom("grants")
    .innerJoin("servers", "servers.id", "grants.serverId")
    .select(["authorId", "serverId", "kind", "ownerId", "sharing", "removedAt"])
    .distinct()
    .where(isStanding())
    .execute();
  for (const { authorId, serverId, ...server } of authors) {
    const author = await findAbsentActor(trx, authorId);
    const mayAct = author && server.removedAt === null && decideAccess(author, server).act;
    if (!mayAct) await lapseGrants(trx, { authorId, serverId });
  }
}

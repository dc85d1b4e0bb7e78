import { hasScope } from "@/lib/contracts/roles";
import type { PurgePlan } from "@/lib/contracts/steering";
import { eraseSession } from "../archive/erase-session";
import { recordAudit } from "../audit/record-audit";
import { write } from "../db/helpers";
import type { Context } from "../runtime";
import { getSession } from "../sessions/read-sessions";
import { revokeShare } from "../shares/publish";
import { requireIdle, requireRootToAct } from "./steered";

async function listShares({ db, actor }: Context, rootId: string) {
  const all = await db
    .selectFrom("shares")
    .select(["id", "ownerId"])
    .where("sessionId", "in", db.selectFrom("sessions").select("id").where("rootId", "=", rootId))
    .where("isDraft", "=", 0)
    .execute();
  return {
    all,
    revocable: all.filter(({ ownerId }) => ownerId === actor.id || hasScope(actor, "shares:manage")),
  };
}

export async function planPurge(context: Context, sessionId: string): Promise<PurgePlan> {
  const { all, revocable } = await listShares(context, (await requireRootToAct(context, sessionId)).id);
  return { shares: revocable.length, otherShares: all.length - revocable.length };
}

/** Needs no server: it is the archive's copy that goes. */
export async function purgeSession(
  context: Context,
  sessionId: string,
  revokeShares: boolean,
): Promise<void> {
  const session = await requireRootToAct(context, sessionId);
  const { serverId, opencodeId } = session;
  if (!(await getSession(context, sessionId)).stale) requireIdle(session);
  if (revokeShares)
    for (const { id } of (await listShares(context, sessionId)).revocable) await revokeShare(context, id);
  await write(context, async (trx) => {
    await eraseSession(trx, sessionId);
    await recordAudit(trx, context.actor, {
      action: "session.purge",
      serverId,
      detail: { session: opencodeId },
    });
  });
  // Its text may be on any page.
  context.bus.publish({ type: "access" });
}

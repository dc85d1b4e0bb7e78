import type { Grant, GrantsQuery, SavedApproval } from "@/lib/contracts/grants";
import type { Page, PageQuery } from "@/lib/contracts/paging";
import { type AccessibleServer, notFound, requireAccess, visibleServers } from "../access/server-access";
import { recordAudit } from "../audit/record-audit";
import { isAmong, isPast, slicePage, toPage, write } from "../db/helpers";
import type { Context } from "../runtime";
import { isStanding } from "./store-grants";

export async function listGrants(
  context: Context,
  { state, cursor, limit }: GrantsQuery,
): Promise<Page<Grant>> {
  const servers = await visibleServers(context);
  const rows = await context.db
    .selectFrom("grants")
    .selectAll()
    .select((eb) =>
      eb.selectFrom("sessions").select("title").whereRef("sessions.id", "=", "grants.rootId").as("title"),
    )
    .where(isAmong("serverId", [...servers.keys()]))
    .where((eb) => (state === "active" ? isStanding() : eb.not(isStanding())))
    .where(isPast(cursor, ["createdAt", "id"], "desc"))
    .orderBy("createdAt", "desc")
    .orderBy("id", "desc")
    .limit(limit + 1)
    .execute();
  const page = toPage(rows, limit, (row) => [row.createdAt, row.id]);

  const items = page.items.map(
    ({ serverId, rootId, title, authorId: _id, steps: _steps, authorName, ending, ...row }): Grant => {
      const { name, access } = servers.get(serverId) as AccessibleServer;
      return {
        ...row,
        serverName: name,
        session: rootId ? { id: rootId, title: title ?? "" } : null,
        author: authorName,
        state: state === "active" ? state : (ending ?? "expired"),
        canRevoke: state === "active" && access.act,
      };
    },
  );
  return { items, nextCursor: page.nextCursor };
}

/** Anyone who may act on its server may. Revoking one that has ended changes nothing. */
export async function revokeGrant(context: Context, id: string): Promise<void> {
  const grant = await context.db
    .selectFrom("grants")
    .select("serverId")
    .where("id", "=", id)
    .executeTakeFirst();
  if (!grant) throw notFound("grant");
  const { serverId } = grant;
  await requireAccess(context, serverId, "act", "grant");
  await write(context, async (trx) => {
    const { numUpdatedRows } = await trx
      .updateTable("grants")
      .set({ ending: "revoked", revokedBy: context.actor.name })
      .where("id", "=", id)
      .where(isStanding())
      .executeTakeFirstOrThrow();
    if (numUpdatedRows > 0)
      await recordAudit(trx, context.actor, { action: "grant.revoke", serverId, detail: { grantId: id } });
  });
  context.bus.publish({ type: "requests", serverId });
}

/** Read from the server each time: it sends no event when they change. */
export async function listSavedApprovals(
  context: Context,
  serverId: string,
  page: PageQuery,
): Promise<Page<SavedApproval>> {
  await requireAccess(context, serverId, "see", "server");
  const saved = await context.fleet.listSavedApprovals(serverId);
  return slicePage(
    saved.sort((a, b) => b.createdAt - a.createdAt),
    page,
  );
}

export async function revokeSavedApproval(
  context: Context,
  serverId: string,
  approvalId: string,
): Promise<void> {
  await requireAccess(context, serverId, "act", "server");
  const saved = await context.fleet.listSavedApprovals(serverId);
  if (!saved.some(({ id }) => id === approvalId)) throw notFound("saved approval");
  await context.fleet.act(serverId, { type: "revoke-saved-approval", actor: context.actor, approvalId });
}

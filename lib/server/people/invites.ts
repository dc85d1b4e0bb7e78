import type { Invite, NewInvite } from "@/lib/contracts/accounts";
import { AppError } from "@/lib/contracts/errors";
import type { Page, PageQuery } from "@/lib/contracts/paging";
import { requireScope } from "../access/require-scope";
import { notFound } from "../access/server-access";
import { createLink, selectOpenLinks } from "../accounts/links";
import { findFirstAdminId, findUser } from "../accounts/users";
import { recordAudit } from "../audit/record-audit";
import { slicePage, write } from "../db/helpers";
import type { Context } from "../runtime";

export async function listInvites({ db, actor }: Context, page: PageQuery): Promise<Page<Invite>> {
  requireScope(actor, "invites:read");
  const links = await selectOpenLinks(db)
    .where("purpose", "=", "invite")
    .orderBy("expiresAt", "desc")
    .execute();
  return slicePage(
    links.map(({ id, email, role, expiresAt }) => ({ id, email, role, expiresAt })),
    page,
  );
}

/** The link is in this answer and nowhere else. */
export async function invite(
  context: Context,
  { email, role }: NewInvite,
): Promise<Invite & { url: string }> {
  const { actor, settings } = context;
  requireScope(actor, "people:manage");
  return write(context, async (trx) => {
    if (await findUser(trx, { email })) throw new AppError("conflict", `${email} already has an account.`);
    if (role !== "admin" && !(await findFirstAdminId(trx))) {
      throw new AppError(
        "conflict",
        "The first account must be an admin's; invite one, and then the others.",
      );
    }
    await recordAudit(trx, actor, { action: "invite.create", detail: { email, role } });
    return {
      email,
      role,
      ...(await createLink(trx, settings, { purpose: "invite", email, role, createdById: actor.id })),
    };
  });
}

export async function withdrawInvite(context: Context, id: string): Promise<void> {
  requireScope(context.actor, "people:manage");
  await write(context, async (trx) => {
    const link = await trx
      .deleteFrom("links")
      .where((eb) => eb.and({ id, purpose: "invite" }))
      .returning("email")
      .executeTakeFirst();
    if (!link) throw notFound("invitation");
    await recordAudit(trx, context.actor, { action: "invite.revoke", detail: link });
  });
}

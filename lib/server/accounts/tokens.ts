import type { NewToken, Token } from "@/lib/contracts/accounts";
import { dayMs } from "@/lib/contracts/days";
import type { Page, PageQuery } from "@/lib/contracts/paging";
import { changeAccess } from "../access/change-access";
import { requireScope } from "../access/require-scope";
import { notFound } from "../access/server-access";
import { recordAudit } from "../audit/record-audit";
import { slicePage, write } from "../db/helpers";
import { hashSecret, newId, newToken } from "../ids";
import type { Context } from "../runtime";

export async function listTokens({ db, actor }: Context, page: PageQuery): Promise<Page<Token>> {
  const tokens = await db
    .selectFrom("tokens")
    .select(["id", "name", "access", "createdAt", "expiresAt", "lastUsedAt"])
    .where("userId", "=", actor.id)
    .orderBy("createdAt", "desc")
    .execute();
  return slicePage(tokens, page);
}

/** The secret is in this answer and nowhere else. */
export async function createToken(
  context: Context,
  { name, access, days }: NewToken,
): Promise<Token & { secret: string }> {
  const { actor } = context;
  requireScope(actor, "account:edit");
  const secret = newToken();
  const createdAt = Date.now();
  const token = {
    id: newId(),
    name,
    access,
    createdAt,
    expiresAt: createdAt + days * dayMs,
    lastUsedAt: null,
  };
  await write(context, async (trx) => {
    await trx
      .insertInto("tokens")
      .values({ ...token, userId: actor.id, tokenHash: hashSecret(secret) })
      .execute();
    await recordAudit(trx, actor, { action: "token.create", detail: { name, access, days: `${days}` } });
  });
  return { ...token, secret };
}

export async function revokeToken(context: Context, id: string): Promise<void> {
  const { actor } = context;
  requireScope(actor, "account:edit");
  await changeAccess(context, async (trx) => {
    const token = await trx
      .deleteFrom("tokens")
      .where((eb) => eb.and({ id, userId: actor.id }))
      .returning("name")
      .executeTakeFirst();
    if (!token) throw notFound("token");
    await recordAudit(trx, actor, { action: "token.revoke", detail: token });
  });
}

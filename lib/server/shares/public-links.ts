import { AppError } from "@/lib/contracts/errors";
import { requireScope } from "../access/require-scope";
import { recordAudit } from "../audit/record-audit";
import type { Db } from "../db/schema";
import { readSetting, storeSetting } from "../db/settings";
import type { ShareRow } from "../db/share-schema";
import { hashSecret, newSecret } from "../ids";
import type { Context, Runtime } from "../runtime";
import { changeShares } from "./audience";
import { requireOwnShare, requireRevocable } from "./share-access";

const noLink = { linkHash: null, sealedLink: null, linkExpiresAt: null };

export async function readSharingSettings(db: Db): Promise<{ publicLinks: boolean }> {
  return { publicLinks: (await readSetting(db, "publicLinks")) === "true" };
}

export async function setSharingSettings(
  context: Context,
  { publicLinks }: { publicLinks: boolean },
): Promise<void> {
  requireScope(context.actor, "shares:manage");
  await changeShares(context, async (trx) => {
    await storeSetting(trx, "publicLinks", `${publicLinks}`);
    // For good: allowing them again must not revive old ones.
    if (!publicLinks) await trx.updateTable("shares").set(noLink).where("linkHash", "is not", null).execute();
    await recordAudit(trx, context.actor, {
      action: "settings.sharing",
      detail: { publicLinks: publicLinks ? "allowed" : "forbidden" },
    });
  });
}

export const hasPublicLink = ({ linkExpiresAt }: Pick<ShareRow, "linkExpiresAt">) =>
  (linkExpiresAt ?? 0) > Date.now();

export const publicUrlOf = ({ settings }: Runtime, token: string) => `${settings.url}/shared/${token}`;

export async function createPublicLink(context: Context, id: string, days: number): Promise<{ url: string }> {
  await requireOwnShare(context, id);
  const token = newSecret();
  await changeShares(context, async (trx) => {
    if (!(await readSharingSettings(trx)).publicLinks)
      throw new AppError(
        "invalid",
        "Public links are off. An admin can allow them under Settings → Sharing.",
      );
    const link = {
      linkHash: hashSecret(token),
      sealedLink: context.vault.seal(token),
      linkExpiresAt: Date.now() + days * 86_400_000,
    };
    await trx.updateTable("shares").set(link).where("id", "=", id).execute();
    await recordAudit(trx, context.actor, { action: "share.link", detail: { share: id, days: `${days}` } });
  });
  return { url: publicUrlOf(context, token) };
}

export async function removePublicLink(context: Context, id: string): Promise<void> {
  await requireRevocable(context, id);
  await changeShares(context, async (trx) => {
    await trx.updateTable("shares").set(noLink).where("id", "=", id).execute();
    await recordAudit(trx, context.actor, { action: "share.unlink", detail: { share: id } });
  });
}

export async function requireLinkedShare({ db }: Runtime, token: string): Promise<ShareRow> {
  const share = await db
    .selectFrom("shares")
    .selectAll()
    .where("linkHash", "=", hashSecret(token))
    .executeTakeFirst();
  if (!share || !hasPublicLink(share))
    throw new AppError("not_found", "This link has expired or was withdrawn.");
  return share;
}

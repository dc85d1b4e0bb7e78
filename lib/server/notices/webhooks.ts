import { AppError } from "@/lib/contracts/errors";
import type { NewWebhook, Webhook } from "@/lib/contracts/notices";
import type { Page, PageQuery } from "@/lib/contracts/paging";
import { hasScope } from "@/lib/contracts/roles";
import { requireScope } from "../access/require-scope";
import { findAbsentActor } from "../accounts/identify";
import { recordAudit } from "../audit/record-audit";
import { slicePage, write } from "../db/helpers";
import type { ChannelRow, Db } from "../db/schema";
import { newId } from "../ids";
import type { Context } from "../runtime";
import { maxChannels, newChannel, pickChannel, presentChannel, sendTest } from "./channels";
import { webhookChoiceOf } from "./choices";
import { newWebhookSecret } from "./webhook-formats";

const readWebhooks = (db: Db) =>
  db.selectFrom("channels").selectAll().where("kind", "!=", "push").orderBy("createdAt").execute();

async function presentWebhook(db: Db, row: ChannelRow): Promise<Webhook> {
  const author = await findAbsentActor(db, row.ownerId);
  return {
    ...presentChannel(row),
    ...webhookChoiceOf(row),
    format: row.kind === "slack" ? "slack" : "json",
    author: author && hasScope(author, "webhooks:manage") ? author.name : null,
  };
}

export async function listWebhooks({ db, actor }: Context, page: PageQuery): Promise<Page<Webhook>> {
  requireScope(actor, "webhooks:read");
  return slicePage(await Promise.all((await readWebhooks(db)).map((row) => presentWebhook(db, row))), page);
}

/** The signing secret is in this answer and nowhere else. */
export async function addWebhook(
  context: Context,
  { name, url, format, ...chosen }: NewWebhook,
): Promise<Webhook & { secret: string }> {
  requireScope(context.actor, "webhooks:manage");
  const secret = newWebhookSecret();
  const { host } = new URL(url);
  const choice = JSON.stringify({ ...chosen, host });
  const webhook = newChannel(context, { id: newId(), kind: format, name, choice }, { url, secret });
  await write(context, async (trx) => {
    if ((await readWebhooks(trx)).length >= maxChannels)
      throw new AppError("conflict", `There are ${maxChannels} webhooks already; remove one first.`);
    await trx.insertInto("channels").values(webhook).execute();
    const servers = chosen.includePrivate ? "all that they see" : "those that everyone sees";
    await recordAudit(trx, context.actor, { action: "webhook.add", detail: { name, host, servers } });
  });
  return { ...(await presentWebhook(context.db, webhook)), secret };
}

async function requireWebhook({ db, actor }: Context, id: string): Promise<ChannelRow> {
  requireScope(actor, "webhooks:manage");
  return pickChannel(await readWebhooks(db), id, "webhook");
}

export async function removeWebhook(context: Context, id: string): Promise<void> {
  const { name } = await requireWebhook(context, id);
  await write(context, async (trx) => {
    await trx.deleteFrom("channels").where("id", "=", id).execute();
    await recordAudit(trx, context.actor, { action: "webhook.remove", detail: { name } });
  });
}

export const testWebhook = async (context: Context, id: string) =>
  sendTest(context, await requireWebhook(context, id));

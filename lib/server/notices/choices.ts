import type { Choice, Notice, WebhookChoice } from "@/lib/contracts/notices";
import { type Actor, hasScope } from "@/lib/contracts/roles";
import { requireScope } from "../access/require-scope";
import { decideAccess, sharingOf } from "../access/server-access";
import { fromInsert } from "../db/helpers";
import type { ChannelRow, Db, ServerRow } from "../db/schema";
import type { Context } from "../runtime";
import { findReadableShare } from "../shares/share-access";

const defaultChoice: Choice = {
  topics: ["request.waiting", "budget.reached", "review.requested", "review.given", "comment.added"],
  mutedServers: [],
};

export async function readChoice(db: Db, userId: string): Promise<Choice> {
  const row = await db
    .selectFrom("noticeChoices")
    .select("choice")
    .where("userId", "=", userId)
    .executeTakeFirst();
  return row ? JSON.parse(row.choice) : defaultChoice;
}

export async function getChoice({ db, actor, pushKeys }: Context): Promise<Choice & { pushKey: string }> {
  return { ...(await readChoice(db, actor.id)), pushKey: pushKeys.publicKey };
}

export async function saveChoice({ db, bus, actor }: Context, choice: Choice): Promise<void> {
  requireScope(actor, "account:edit");
  await db
    .insertInto("noticeChoices")
    .values({ userId: actor.id, choice: JSON.stringify(choice) })
    .onConflict((conflict) => conflict.column("userId").doUpdateSet(fromInsert(["choice"])))
    .execute();
  bus.publish({ type: "access" });
}

/** Of a notice about a server. A waiting request goes only to those who can answer it. */
export function wantsFrom(
  server: ServerRow | undefined,
  { topics, mutedServers }: Choice,
  actor: Actor,
  notice: Notice,
): boolean {
  if (!server || mutedServers.includes(server.id) || !topics.some((each) => each === notice.topic))
    return false;
  return decideAccess(actor, server)[notice.request ? "act" : "see"];
}

const findServer = (db: Db, { server }: Notice) =>
  db
    .selectFrom("servers")
    .selectAll()
    .where("id", "=", server?.id ?? "")
    .executeTakeFirst();

/** For their devices and their open tabs alike. A budget's notice goes to admins and to the person whose budget it is. */
export async function personWants(db: Db, actor: Actor, notice: Notice): Promise<boolean> {
  const choice = await readChoice(db, actor.id);
  if (!choice.topics.some((each) => each === notice.topic)) return false;
  if (notice.share)
    return (
      notice.share.people.includes(actor.id) &&
      (await findReadableShare(db, actor, notice.share.id)) !== undefined
    );
  if (notice.budget) return actor.role === "admin" || notice.budget.personId === actor.id;
  return wantsFrom(await findServer(db, notice), choice, actor, notice);
}

export const webhookChoiceOf = ({ choice }: ChannelRow): WebhookChoice & { host: string } =>
  JSON.parse(choice ?? "");

/** Others read what a webhook is sent, so by default it gets only what the whole team sees. */
export async function webhookWants(
  db: Db,
  webhook: ChannelRow,
  author: Actor,
  notice: Notice,
): Promise<boolean> {
  const { topics, includePrivate } = webhookChoiceOf(webhook);
  if (!hasScope(author, "webhooks:manage") || !topics.some((each) => each === notice.topic)) return false;
  if (notice.share) return (await findReadableShare(db, author, notice.share.id))?.everyone === 1;
  const server = await findServer(db, notice);
  if (!server) return notice.budget !== undefined;
  if (sharingOf(server).everyone !== "nothing") return true;
  // Only its owner widens who sees a personal server.
  const { see, manage } = decideAccess(author, server);
  return includePrivate && see && manage;
}

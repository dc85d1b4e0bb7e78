import type { Choice, Notice, WebhookChoice } from "@/lib/contracts/notices";
import { type Actor, hasScope } from "@/lib/contracts/roles";
import { requireScope } from "../access/require-scope";
import { decideAccess, sharingOf } from "../access/server-access";
import { fromInsert } from "../db/helpers";
import type { ChannelRow, Db, ServerRow } from "../db/schema";
import type { Context } from "../runtime";

const defaultChoice: Choice = { topics: ["request.waiting"], mutedServers: [] };

async function readChoice(db: Db, userId: string): Promise<Choice> {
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

export async function saveChoice({ db, actor }: Context, choice: Choice): Promise<void> {
  requireScope(actor, "account:edit");
  await db
    .insertInto("noticeChoices")
    .values({ userId: actor.id, choice: JSON.stringify(choice) })
    .onConflict((conflict) => conflict.column("userId").doUpdateSet(fromInsert(["choice"])))
    .execute();
}

/** For their devices and their open tabs alike. A waiting request goes only to those who can answer it. */
export async function personWants(
  db: Db,
  actor: Actor,
  server: ServerRow,
  { topic }: Notice,
): Promise<boolean> {
  const { topics, mutedServers } = await readChoice(db, actor.id);
  const { see, act } = decideAccess(actor, server);
  const chosen = topics.some((each) => each === topic) && !mutedServers.includes(server.id);
  return chosen && (topic === "request.waiting" ? act : see);
}

export const webhookChoiceOf = ({ choice }: ChannelRow): WebhookChoice & { host: string } =>
  JSON.parse(choice ?? "");

/** Others read what a webhook is sent, so by default it gets only what the whole team sees. */
export function webhookWants(
  webhook: ChannelRow,
  author: Actor,
  server: ServerRow,
  { topic }: Notice,
): boolean {
  const { topics, includePrivate } = webhookChoiceOf(webhook);
  const visible = includePrivate
    ? decideAccess(author, server).see
    : sharingOf(server).everyone !== "nothing";
  return hasScope(author, "webhooks:manage") && visible && topics.some((each) => each === topic);
}

import type { Notice } from "@/lib/contracts/notices";
import { findAbsentActor } from "../accounts/identify";
import { findRequest } from "../archive/store-requests";
import type { ChannelRow, DeliveryRow } from "../db/schema";
import type { Runtime } from "../runtime";
import { personWants, webhookWants } from "./choices";
import { sendNotice, sendTimeoutMs, unwanted } from "./send-notice";

const checkEveryMs = 1000;
const retryDelaysMs = [1, 5, 30, 120, 600, 3600, 4 * 3600].map((seconds) => seconds * 1000);
const longestDelayMs = Math.max(...retryDelaysMs);

/** Asked before each attempt, so a retry reveals nothing to someone who has lost access since. */
async function isWanted({ db }: Runtime, channel: ChannelRow, notice: Notice): Promise<boolean> {
  if (channel.problem === unwanted) return false;
  if (notice.request && (await findRequest(db, notice.request.id))?.endedAt !== null) return false;
  const owner = await findAbsentActor(db, channel.ownerId);
  if (!owner) return false;
  return channel.kind === "push" ? personWants(db, owner, notice) : webhookWants(db, channel, owner, notice);
}

/** Takes a channel's oldest due delivery. If we die while sending it, it falls due again by itself. */
function claimNext({ db }: Runtime, channelId: string): Promise<DeliveryRow | undefined> {
  const now = Date.now();
  const due = db
    .selectFrom("deliveries")
    .select("id")
    .where("channelId", "=", channelId)
    .where("dueAt", "<=", now);
  return db
    .updateTable("deliveries")
    .set((eb) => ({ dueAt: now + 2 * sendTimeoutMs, attempts: eb("attempts", "+", 1) }))
    .where("id", "=", due.orderBy("dueAt").limit(1))
    .where("dueAt", "<=", now)
    .returningAll()
    .executeTakeFirst();
}

async function drain(runtime: Runtime, channel: ChannelRow): Promise<void> {
  const { db, closing } = runtime;
  while (!closing.aborted) {
    const delivery = await claimNext(runtime, channel.id);
    if (!delivery) return;
    const { id, attempts } = delivery;
    const notice: Notice = JSON.parse(delivery.notice);
    const failure = (await isWanted(runtime, channel, notice))
      ? await sendNotice(runtime, channel, id, notice)
      : undefined;
    const delayMs = retryDelaysMs[attempts - 1];
    if (failure?.retryAfterMs === undefined || delayMs === undefined) {
      await db.deleteFrom("deliveries").where("id", "=", id).execute();
    } else {
      const dueAt = Date.now() + Math.ceil(Math.min(longestDelayMs, Math.max(delayMs, failure.retryAfterMs)));
      await db.updateTable("deliveries").set({ dueAt }).where("id", "=", id).execute();
    }
  }
}

/** Sends queued notices, each channel on its own so that a slow receiver holds up no other. Returns `stop`. */
export function startCourier(runtime: Runtime): () => Promise<unknown> {
  const { db, bus, log } = runtime;
  const underWay = new Map<string, Promise<unknown>>();

  function once(key: string, work: () => Promise<void>): void {
    if (underWay.has(key) || runtime.closing.aborted) return;
    const done = work().catch(
      (err) => runtime.storage.explain(err) ?? log.error({ err }, "Could not deliver notices"),
    );
    underWay.set(
      key,
      done.finally(() => underWay.delete(key)),
    );
  }

  const check = () =>
    once("check", async () => {
      const due = db.selectFrom("deliveries").select("channelId").where("dueAt", "<=", Date.now());
      for (const channel of await db.selectFrom("channels").selectAll().where("id", "in", due).execute())
        once(channel.id, () => drain(runtime, channel));
    });

  const timer = setInterval(check, checkEveryMs);
  const unsubscribe = bus.subscribe(({ type }) => type === "notice" && check());
  return () => {
    clearInterval(timer);
    unsubscribe();
    return Promise.all(underWay.values());
  };
}

import { AppError } from "@/lib/contracts/errors";
import type { Device, NewDevice } from "@/lib/contracts/notices";
import type { Page, PageQuery } from "@/lib/contracts/paging";
import { requireScope } from "../access/require-scope";
import { slicePage, write } from "../db/helpers";
import { digest } from "../ids";
import type { Context } from "../runtime";
import { maxChannels, newChannel, pickChannel, presentChannel, sendTest, testNotice } from "./channels";
import { buildPush, mayPushTo } from "./push";

function readOwnDevices({ db, actor }: Context) {
  return db
    .selectFrom("channels")
    .selectAll()
    .where((eb) => eb.and({ ownerId: actor.id, kind: "push" }))
    .orderBy("createdAt")
    .execute();
}

export async function listDevices(context: Context, page: PageQuery): Promise<Page<Device>> {
  return slicePage((await readOwnDevices(context)).map(presentChannel), page);
}

/** A browser has one subscription, which belongs to whoever turned it on last. */
export async function addDevice(context: Context, { name, ...subscription }: NewDevice): Promise<Device> {
  requireScope(context.actor, "account:edit");
  if (!mayPushTo(context.actor, subscription.endpoint))
    throw new AppError(
      "invalid",
      "Only an admin can use a push service other than Apple's, Google's, Microsoft's or Mozilla's.",
    );
  try {
    buildPush(subscription, testNotice(), context.pushKeys, context.settings.url);
  } catch {
    throw new AppError("invalid", "These are not the keys of a push subscription.");
  }
  const id = digest(subscription.endpoint);
  if ((await readOwnDevices(context)).filter((device) => device.id !== id).length >= maxChannels)
    throw new AppError("conflict", `You have ${maxChannels} devices already; remove one first.`);

  const device = newChannel(context, { id, kind: "push", name, choice: null }, subscription);
  await write(context, async (trx) => {
    await trx.deleteFrom("channels").where("id", "=", id).execute();
    await trx.insertInto("channels").values(device).execute();
  });
  return presentChannel(device);
}

async function requireDevice(context: Context, id: string) {
  requireScope(context.actor, "account:edit");
  return pickChannel(await readOwnDevices(context), id, "device");
}

export async function removeDevice(context: Context, id: string): Promise<void> {
  await requireDevice(context, id);
  await context.db.deleteFrom("channels").where("id", "=", id).execute();
}

export const testDevice = async (context: Context, id: string) =>
  sendTest(context, await requireDevice(context, id));

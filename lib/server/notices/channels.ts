import { AppError } from "@/lib/contracts/errors";
import type { Device, Notice } from "@/lib/contracts/notices";
import { notFound } from "../access/server-access";
import type { ChannelRow } from "../db/schema";
import { newId } from "../ids";
import type { Context } from "../runtime";
import { sendNotice } from "./send-notice";

// What devices and webhooks have in common.

export const maxChannels = 50;

export function presentChannel({ id, name, createdAt, lastDeliveredAt, problem }: ChannelRow): Device {
  return { id, name, createdAt, lastDeliveredAt, problem };
}

export function newChannel(
  { actor, vault }: Context,
  channel: Pick<ChannelRow, "id" | "kind" | "name" | "choice">,
  target: object,
): ChannelRow {
  const sealedTarget = vault.seal(JSON.stringify(target));
  return {
    ...channel,
    ownerId: actor.id,
    sealedTarget,
    createdAt: Date.now(),
    lastDeliveredAt: null,
    problem: null,
  };
}

export function pickChannel(channels: ChannelRow[], id: string, thing: string): ChannelRow {
  const channel = channels.find((each) => each.id === id);
  if (!channel) throw notFound(thing);
  return channel;
}

export const testNotice = (): Notice => ({
  topic: "test",
  at: Date.now(),
  title: "A test from Wheelhouse",
  body: "Notices will arrive like this one.",
  path: "/inbox",
});

export async function sendTest(context: Context, channel: ChannelRow): Promise<void> {
  const failure = await sendNotice(context, channel, `msg_${newId()}`, testNotice());
  if (failure) throw new AppError("invalid", failure.problem);
}

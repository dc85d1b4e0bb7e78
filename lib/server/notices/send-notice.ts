import { isAppError } from "@/lib/contracts/errors";
import type { Notice } from "@/lib/contracts/notices";
import type { ChannelRow } from "../db/schema";
import type { Runtime } from "../runtime";
import { buildPush } from "./push";
import { buildWebhook } from "./webhook-formats";

// Taken before Next replaces it with a caching wrapper.
const { fetch } = globalThis;

export const sendTimeoutMs = 15_000;

/** Standard Webhooks asks a sender to stop at this status. Slack gives it for an archived channel. */
export const unwanted = "The receiver answered with status 410, so it gets nothing more until it is tested.";

export interface Failure {
  problem: string;
  /** Undefined if trying again cannot help. */
  retryAfterMs?: number;
  status?: number;
}

const targetOf = <Target>({ vault }: Runtime, channel: ChannelRow): Target =>
  JSON.parse(vault.open(channel.sealedTarget));

function readRefusal({ status, headers }: Response): Failure {
  if (status === 410) return { status, problem: unwanted };
  const mayPass = status >= 500 || status === 408 || status === 429;
  const asked = headers.get("retry-after") ?? "";
  const retryAfterMs = Number(asked) * 1000 || Date.parse(asked) - Date.now() || 0;
  const redirect = status < 400 ? ", a redirect, which is not followed" : "";
  return {
    status,
    problem: `The receiver answered with status ${status}${redirect}.`,
    retryAfterMs: mayPass ? retryAfterMs : undefined,
  };
}

async function post(
  runtime: Runtime,
  channel: ChannelRow,
  id: string,
  notice: Notice,
): Promise<Failure | undefined> {
  const { settings, pushKeys, closing } = runtime;
  try {
    const { url, ...message } =
      channel.kind === "push"
        ? buildPush(targetOf(runtime, channel), notice, pushKeys, settings.url)
        : buildWebhook(channel.kind, targetOf(runtime, channel), id, notice, settings.url);
    const signal = AbortSignal.any([closing, AbortSignal.timeout(sendTimeoutMs)]);
    const response = await fetch(url, { method: "POST", ...message, redirect: "manual", signal });
    await response.body?.cancel();
    return response.ok ? undefined : readRefusal(response);
  } catch (error) {
    if (isAppError(error))
      return { problem: "It was encrypted with another key; remove it and add it again." };
    // Never the error's own words, which can quote the address.
    const reason = ((error as Error).cause as NodeJS.ErrnoException | undefined)?.code ?? "no answer in time";
    return { problem: `The receiver cannot be reached (${reason}).`, retryAfterMs: 0 };
  }
}

/** One attempt, whose result is kept on the channel. A device whose subscription has ended is removed. */
export async function sendNotice(runtime: Runtime, channel: ChannelRow, id: string, notice: Notice) {
  const failure = await post(runtime, channel, id, notice);
  const { db } = runtime;
  if (channel.kind === "push" && (failure?.status === 404 || failure?.status === 410)) {
    await db.deleteFrom("channels").where("id", "=", channel.id).execute();
  } else {
    const result = failure ? { problem: failure.problem } : { problem: null, lastDeliveredAt: Date.now() };
    await db.updateTable("channels").set(result).where("id", "=", channel.id).execute();
  }
  return failure;
}

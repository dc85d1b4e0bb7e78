import { createECDH } from "node:crypto";
import { generateRequestDetails } from "web-push";
import type { NewDevice, Notice } from "@/lib/contracts/notices";
import { type Actor, hasScope } from "@/lib/contracts/roles";
import { deriveKey } from "../vault";

export interface PushKeys {
  publicKey: string;
  privateKey: string;
}

export type Subscription = Omit<NewDevice, "name">;

const lifetimeSeconds = 3600;
// Some builds of Chrome use a numbered host of Google's.
const pushServices =
  /^https:\/\/(fcm\.googleapis\.com|jmt\d+\.google\.com|[\w.-]+\.(push\.services\.mozilla|push\.apple|notify\.windows)\.com)$/;

/** Derived from the encryption key, so that they need no storing and are the same after a restart. */
export function derivePushKeys(secret: string): PushKeys {
  const privateKey = deriveKey(secret, "web push");
  const curve = createECDH("prime256v1");
  curve.setPrivateKey(privateKey);
  return { publicKey: curve.getPublicKey("base64url"), privateKey: privateKey.toString("base64url") };
}

/** Otherwise anyone with an account could have Wheelhouse call addresses inside its network. */
export const mayPushTo = (actor: Actor, endpoint: string) =>
  pushServices.test(new URL(endpoint).origin) || hasScope(actor, "webhooks:manage");

/** It must be an https: address, and Apple refuses one on `localhost`. */
const contactOf = (site: string) => `https://${new URL(site).host.replace(/^localhost(?=:|$)/, "127.0.0.1")}`;

/** Encrypted for the device: its push service reads none of it. */
export function buildPush(
  subscription: Subscription,
  { title, body, path, at }: Notice,
  keys: PushKeys,
  site: string,
) {
  const {
    endpoint,
    headers,
    body: encrypted,
  } = generateRequestDetails(subscription, JSON.stringify({ title, body, path, at }), {
    vapidDetails: { ...keys, subject: contactOf(site) },
    TTL: lifetimeSeconds,
    urgency: "high",
  });
  return { url: endpoint, headers, body: new Uint8Array(encrypted) };
}

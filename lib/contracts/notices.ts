import { z } from "zod";
import { type Topic, topics } from "./notice-topics";
import type { InboxRequest } from "./requests";
import type { SessionLink } from "./sessions";

/** What people are told, through any channel. */
export interface Notice {
  topic: Topic | "test";
  at: number;
  title: string;
  body: string;
  /** Where in Wheelhouse it leads. */
  path: string;
  server?: { id: string; name: string };
  budget?: { id: string; month: string; percent: number; amount: number; spent: number; personId?: string };
  session?: SessionLink;
  /** `people` are those whom it concerns. */
  share?: { id: string; people: string[] };
  request?: Pick<InboxRequest, "id" | "action" | "summary" | "risks">;
}

export const choiceSchema = z.object({
  topics: z.array(z.enum(topics)).max(10),
  mutedServers: z.array(z.string().max(100)).max(1000).default([]),
});
export type Choice = z.output<typeof choiceSchema>;

const address = z
  .url({ protocol: /^https?$/, error: "is not an http:// or https:// address" })
  .max(2000)
  .refine(
    (url) => !URL.parse(url)?.username && !URL.parse(url)?.password,
    "must not hold a user name or password",
  );
const name = z.string().trim().min(1, "is missing").max(80);

const channelSchema = z.object({
  id: z.string(),
  name: z.string(),
  createdAt: z.number(),
  lastDeliveredAt: z.number().nullable(),
  problem: z.string().nullable().describe("Why the latest attempt failed"),
});

export const deviceSchema = channelSchema;
export type Device = z.infer<typeof deviceSchema>;

/** A browser's `PushSubscription`, as JSON, with a name. */
export const newDeviceSchema = z.object({
  name,
  endpoint: address,
  keys: z.object({ p256dh: z.string().max(200), auth: z.string().max(200) }),
});
export type NewDevice = z.output<typeof newDeviceSchema>;

const webhookChoiceSchema = z.object({
  topics: z.array(z.enum(topics)).min(1, "must name at least one").max(10),
  includePrivate: z
    .boolean()
    .default(false)
    .describe("Also the private team servers that its author sees, and the author's own machines"),
});
export type WebhookChoice = z.output<typeof webhookChoiceSchema>;

const format = z.enum(["json", "slack"]);

export const newWebhookSchema = webhookChoiceSchema.extend({
  name,
  url: address,
  format: format.default("json"),
});
export type NewWebhook = z.output<typeof newWebhookSchema>;

export const webhookSchema = channelSchema.extend({
  ...webhookChoiceSchema.shape,
  format,
  host: z.string().describe("The rest of the address is often a secret"),
  author: z.string().nullable().describe("Null if they are no longer an admin; it then sends nothing"),
});
export type Webhook = z.infer<typeof webhookSchema>;

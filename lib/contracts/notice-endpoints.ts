import { z } from "zod";
import { done, type Endpoint } from "./endpoint";
import { choiceSchema, deviceSchema, newDeviceSchema, newWebhookSchema, webhookSchema } from "./notices";
import { pageOf, pageQuery } from "./paging";

export const noticeEndpoints = {
  readChoice: {
    route: "GET /api/me/notices",
    summary: "What you are told about, and the key for subscribing to pushes",
    permission: "account:read",
    output: choiceSchema.extend({ pushKey: z.string() }),
  },
  saveChoice: {
    route: "PUT /api/me/notices",
    summary: "Choose what you are told about",
    permission: "account:edit",
    input: choiceSchema,
    output: done,
  },
  listDevices: {
    route: "GET /api/me/devices",
    summary: "List your devices that get pushes",
    permission: "account:read",
    input: pageQuery(500),
    output: pageOf(deviceSchema),
  },
  addDevice: {
    route: "POST /api/me/devices",
    summary: "Add a push subscription",
    permission: "account:edit",
    input: newDeviceSchema,
    output: deviceSchema,
  },
  testDevice: {
    route: "POST /api/me/devices/{id}/test",
    summary: "Push a test notice to a device",
    permission: "account:edit",
    output: done,
  },
  removeDevice: {
    route: "DELETE /api/me/devices/{id}",
    summary: "Remove a device",
    permission: "account:edit",
    output: done,
  },

  listWebhooks: {
    route: "GET /api/webhooks",
    summary: "List webhooks",
    permission: "webhooks:read",
    input: pageQuery(500),
    output: pageOf(webhookSchema),
  },
  addWebhook: {
    route: "POST /api/webhooks",
    summary: "Add a webhook; its signing secret is shown only here",
    permission: "webhooks:manage",
    input: newWebhookSchema,
    output: webhookSchema.extend({ secret: z.string() }),
  },
  testWebhook: {
    route: "POST /api/webhooks/{id}/test",
    summary: "Send a test notice to a webhook",
    permission: "webhooks:manage",
    output: done,
  },
  removeWebhook: {
    route: "DELETE /api/webhooks/{id}",
    summary: "Remove a webhook",
    permission: "webhooks:manage",
    output: done,
  },
} as const satisfies Record<string, Endpoint>;

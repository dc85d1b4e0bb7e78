import { expect, test } from "vitest";
import { startPushReceiver } from "@/lib/testing/receivers";
import { member, suiteScratch } from "@/lib/testing/runtime";
import { testNotice } from "./channels";
import { buildPush, derivePushKeys, mayPushTo } from "./push";

const scratch = suiteScratch();

test.each([
  ["fcm.googleapis.com", true],
  ["jmt17.google.com", true],
  ["updates.push.services.mozilla.com", true],
  ["web.push.apple.com", true],
  ["wns2-par02p.notify.windows.com", true],
  ["sites.google.com", false],
  ["fcm.googleapis.com.example", false],
])("whether a member may subscribe at %s", (host, isAllowed) => {
  expect(mayPushTo(member, `https://${host}/send/abc`)).toBe(isAllowed);
});

test.each([
  ["https://wheelhouse.example.com", "https://wheelhouse.example.com"],
  ["http://localhost:4700", "https://127.0.0.1:4700"],
])("a push from %s names %s as its contact", async (site, contact) => {
  const { subscription } = await startPushReceiver(scratch);
  const { headers } = buildPush(subscription, testNotice(), derivePushKeys("s".repeat(32)), site);
  expect(JSON.parse(`${Buffer.from(headers.Authorization.split(".")[1], "base64url")}`).sub).toBe(contact);
});

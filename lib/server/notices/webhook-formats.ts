import { createHmac, randomBytes } from "node:crypto";
import type { Notice } from "@/lib/contracts/notices";

export interface WebhookTarget {
  url: string;
  secret: string;
}

const secretPrefix = "whsec_";

export const newWebhookSecret = () => secretPrefix + randomBytes(32).toString("base64");

function asJson({ topic, at, path: _path, ...data }: Notice, url: string): object {
  return { type: topic, timestamp: new Date(at).toISOString(), data: { ...data, url } };
}

const escapeForSlack = (text: string) =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

/** A session's words go in as rich text, which Slack never reads as markup, a link or a mention. */
function asSlack({ title, body, server, request }: Notice, url: string): object {
  const text = (words: string, style?: object) => ({ type: "text", text: words, style });
  const link = { type: "link", url, text: request ? "Answer in Wheelhouse" : "Open in Wheelhouse" };
  const elements = [
    { type: "rich_text_section", elements: [text(title, { bold: true })] },
    { type: request ? "rich_text_preformatted" : "rich_text_section", elements: [text(body || " ")] },
    {
      type: "rich_text_section",
      elements: [link, ...(request && server ? [text(` · ${server.name}`)] : [])],
    },
  ];
  return {
    text: escapeForSlack(title),
    mrkdwn: false,
    unfurl_links: false,
    blocks: [{ type: "rich_text", elements }],
  };
}

/** Signed as standardwebhooks.com specifies. The id stays the same across retries. */
export function buildWebhook(
  format: "json" | "slack",
  { url, secret }: WebhookTarget,
  id: string,
  notice: Notice,
  site: string,
) {
  const body = JSON.stringify((format === "slack" ? asSlack : asJson)(notice, site + notice.path));
  const timestamp = Math.floor(Date.now() / 1000);
  const key = Buffer.from(secret.slice(secretPrefix.length), "base64");
  const headers = {
    "content-type": "application/json",
    "webhook-id": id,
    "webhook-timestamp": `${timestamp}`,
    "webhook-signature": `v1,${createHmac("sha256", key).update(`${id}.${timestamp}.${body}`).digest("base64")}`,
  };
  return { url, headers, body };
}

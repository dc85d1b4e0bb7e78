import { createOpencodeClient } from "@opencode-ai/sdk/v2/client";
import { type Transport, unexpectedShape } from "../transport";

export const strict = { throwOnError: true } as const;

/** The server decodes this query parameter twice. */
export const inDirectory = (directory: string) => ({ directory: encodeURIComponent(directory) });

/** The SDK's client, sending through our transport. */
export function createClient(transport: Transport) {
  return createOpencodeClient({
    baseUrl: "http://opencode",
    async fetch(input) {
      const request = input as Request;
      const { pathname, search } = new URL(request.url);
      const body = request.body ? await request.text() : undefined;
      const { headers, body: answer } = await transport.send(pathname + search, {
        method: request.method,
        body,
      });
      if (answer.byteLength > 0 && !headers.get("content-type")?.includes("json"))
        throw unexpectedShape("an answer");
      return new Response(answer, { headers });
    },
  });
}

import type { IncomingMessage, RequestOptions } from "node:http";
import { text } from "node:stream/consumers";
import { AppError } from "@/lib/contracts/errors";
import type { Environment } from "@/lib/local/environment";

export type Client = <Answer>(path: string, post?: object | Uint8Array<ArrayBuffer>) => Promise<Answer>;

const noAnswer = { status: 0, answer: undefined };

/** Loading `fetch` would take a quarter of a short command's time. */
async function exchange(url: string, options: RequestOptions, body: string | Uint8Array | undefined) {
  const { request } = await (/^https:/i.test(url) ? import("node:https") : import("node:http"));
  const response = await new Promise<IncomingMessage>((resolve, reject) =>
    request(url, options, resolve).on("error", reject).end(body),
  );
  return { status: response.statusCode ?? 0, answer: JSON.parse(await text(response)) };
}

/** Calls a running Wheelhouse, as the owner of the token. */
export function createClient({ WHEELHOUSE_URL, WHEELHOUSE_TOKEN }: Environment): Client {
  const site = (WHEELHOUSE_URL?.trim() || "http://127.0.0.1:4700").replace(/\/+$/, "");
  const token = WHEELHOUSE_TOKEN?.trim();
  if (!token)
    throw new AppError("unauthenticated", "Set WHEELHOUSE_TOKEN to an API token from Settings → Account.");

  return async (path, post) => {
    const options = {
      method: post ? "POST" : "GET",
      headers: { authorization: `Bearer ${token}` },
      signal: AbortSignal.timeout(60_000),
    };
    const body = post instanceof Uint8Array ? post : JSON.stringify(post);
    const { status, answer } = await exchange(`${site}/api${path}`, options, body).catch(() => noAnswer);
    if (answer && status < 300) return answer;
    if (status === 401)
      throw new AppError("unauthenticated", `${site} does not accept WHEELHOUSE_TOKEN; it may have expired.`);
    throw new AppError(
      "unreachable",
      answer?.error?.message ?? `No Wheelhouse answers at ${site}; check WHEELHOUSE_URL.`,
    );
  };
}

import { createParser } from "eventsource-parser";
import type { z } from "zod";
import { AppError, isAppError } from "@/lib/contracts/errors";
import { isLoopback } from "@/lib/contracts/loopback";
import type { Connection } from "@/lib/contracts/servers";

// Taken before Next replaces it with a caching wrapper.
const { fetch: overNetwork } = globalThis;

/** `fetch` is given for an opencode that runs in this very process. */
export type Reachable = Connection & { fetch?: (url: string, init: RequestInit) => Promise<Response> };

export interface Reply {
  headers: Headers;
  body: ArrayBuffer;
}

interface Sending {
  method?: string;
  body?: string;
  /** JSON unless given. */
  contentType?: string;
  /** An answer that announces more is refused unread. */
  maxBytes?: number;
}

export interface Transport {
  readonly url: string;
  readonly signal: AbortSignal;
  /** Sends the password, follows no redirect, and turns every failure into an `AppError`. */
  send(path: string, init?: Sending): Promise<Reply>;
  /** Hands over each `data:` frame, or undefined for a comment, until the stream ends or falls silent. */
  follow(path: string, silenceMs: number, onFrame: (frame: unknown) => void): Promise<never>;
}

export function unexpectedShape(what: string): AppError {
  return new AppError("not_opencode", `The server sent ${what} in a form that Wheelhouse does not know.`);
}

export function parseAnswer<Schema extends z.ZodType>(schema: Schema, value: unknown, what: string) {
  const parsed = schema.safeParse(value);
  if (!parsed.success) throw unexpectedShape(what);
  return parsed.data;
}

/** Undefined if the body is empty, or is not JSON. */
export function jsonOf({ body }: Reply): unknown {
  try {
    return JSON.parse(Buffer.from(body).toString());
  } catch {
    return undefined;
  }
}

function unreachable(url: string, error: unknown): AppError {
  const cause = error instanceof Error ? (error.cause as NodeJS.ErrnoException | undefined) : undefined;
  const reason = cause?.code ?? cause?.message ?? "no answer in time";
  return new AppError(
    "unreachable",
    `Cannot reach ${url} (${reason}); check the address and that opencode runs.`,
  );
}

function refusal(url: string, status: number, body: string): AppError {
  if (status === 401) {
    return new AppError("wrong_password", `The server at ${url} did not accept the password.`);
  }
  if (status >= 300 && status < 400) {
    return new AppError("not_opencode", `${url} redirects elsewhere; give the address that it leads to.`);
  }
  if (status === 404) return new AppError("not_found", "opencode no longer has this.");
  if (status === 429) return new AppError("unreachable", `${url} is turning requests away as too many.`);
  if (status >= 502 && status <= 504) {
    return new AppError("unreachable", `A proxy at ${url} cannot reach opencode (status ${status}).`);
  }
  // Only the error's name: its text can quote a config file or a prompt.
  const name = /"(?:name|_tag)":"(\w{1,60})"/.exec(body)?.[1];
  const message = `opencode answered with status ${status}${name ? ` (${name})` : ""}.`;
  return Object.assign(new AppError("refused", message), { status });
}

/** 1.x's known faults are all a 400. Any other refusal may pass, and proves nothing. */
export const isBadRequest = (error: unknown) =>
  isAppError(error, "refused") && "status" in error && error.status === 400;

export function createTransport(
  { url, username, password, fetch = overNetwork }: Reachable,
  signal: AbortSignal,
  requestTimeoutMs = 60_000,
): Transport {
  const headers = {
    authorization: `Basic ${Buffer.from(`${username}:${password}`).toString("base64")}`,
    // On one machine, compressing costs both ends time and saves nothing.
    "accept-encoding": isLoopback(url) ? "identity" : "gzip",
  };

  /** Runs `read` on the answer, giving up when the adapter closes or `timer` runs out. */
  async function exchange<Result>(
    path: string,
    { method, body, contentType = "application/json" }: Sending,
    timeoutMs: number,
    read: (response: Response, timer: NodeJS.Timeout) => Promise<Result>,
  ): Promise<Result> {
    const controller = new AbortController();
    const abort = () => controller.abort();
    const timer = setTimeout(abort, timeoutMs);
    signal.addEventListener("abort", abort);
    try {
      signal.throwIfAborted();
      const response = await fetch(url + path, {
        method,
        body,
        headers: { ...headers, "content-type": contentType },
        redirect: "manual",
        signal: controller.signal,
      });
      if (!response.ok) throw refusal(url, response.status, await response.text());
      return await read(response, timer);
    } catch (error) {
      abort();
      throw isAppError(error) ? error : unreachable(url, error);
    } finally {
      clearTimeout(timer);
      signal.removeEventListener("abort", abort);
    }
  }

  return {
    url,
    signal,
    // The body is read here so that the timeout covers it, and a cut answer counts as unreachable.
    send: (path, init = {}) =>
      exchange(path, init, requestTimeoutMs, async (response) => {
        if (Number(response.headers.get("content-length")) > (init.maxBytes ?? Infinity))
          throw new AppError("too_large", "The server's answer is too large.");
        return { headers: response.headers, body: await response.arrayBuffer() };
      }),
    follow: (path, silenceMs, onFrame) =>
      exchange(path, {}, silenceMs, async (response, timer) => {
        if (!response.body || !response.headers.get("content-type")?.includes("text/event-stream")) {
          throw unexpectedShape("its events");
        }
        const parser = createParser({
          onEvent: ({ data }) => onFrame(JSON.parse(data)),
          onComment: () => onFrame(undefined),
        });
        for await (const chunk of response.body.pipeThrough(new TextDecoderStream())) {
          timer.refresh();
          parser.feed(chunk);
        }
        throw new AppError("unreachable", `The server at ${url} closed the connection.`);
      }),
  };
}

export async function getJson<Schema extends z.ZodType>(
  transport: Transport,
  path: string,
  schema: Schema,
  what: string,
) {
  return parseAnswer(schema, jsonOf(await transport.send(path)), what);
}

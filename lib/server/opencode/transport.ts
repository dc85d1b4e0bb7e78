import type { z } from "zod";
import { attempt } from "@/lib/contracts/attempt";
import { AppError, isAppError } from "@/lib/contracts/errors";
import { isLoopback } from "@/lib/contracts/loopback";
import type { Connection } from "@/lib/contracts/servers";
import { readBody, readFrames } from "./read-body";

// Taken before Next replaces it with a caching wrapper.
const { fetch: overNetwork } = globalThis;

/** `fetch` is given for an opencode that runs in this very process. */
export type Reachable = Connection & { fetch?: (url: string, init: RequestInit) => Promise<Response> };

export interface Reply {
  headers: Headers;
  body: Buffer<ArrayBuffer>;
}

interface Sending {
  method?: string;
  body?: string;
  /** JSON unless given. */
  contentType?: string;
  /** A longer answer is refused. */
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

const maxRefusalBytes = 2 ** 20;

export function unexpectedShape(what: string): AppError {
  return new AppError("not_opencode", `The server sent ${what} in a form that Wheelhouse does not know.`);
}

export const flooded = () =>
  new AppError("rate_limited", "The server sends events faster than Wheelhouse can follow them.");

export function parseAnswer<Schema extends z.ZodType>(schema: Schema, value: unknown, what: string) {
  const parsed = schema.safeParse(value);
  if (!parsed.success) throw unexpectedShape(what);
  return parsed.data;
}

const parseOrNothing = (json: string): unknown =>
  attempt(
    () => JSON.parse(json),
    () => undefined,
  );

/** Undefined if the body is empty, or is not JSON. */
export const jsonOf = ({ body }: Reply) => parseOrNothing(body.toString());

/** Once a stream holds what is not JSON, there is no telling what it has lost. */
function parseFrame(data: string): unknown {
  const frame = parseOrNothing(data);
  if (frame === undefined) throw unexpectedShape("its events");
  return frame;
}

function unreachable(url: string, error: unknown, isLate: boolean): AppError {
  const cause = error instanceof Error ? (error.cause as NodeJS.ErrnoException | undefined) : undefined;
  const reason = cause?.code ?? cause?.message ?? "no answer in time";
  const message = `Cannot reach ${url} (${reason}); check the address and that opencode runs.`;
  return Object.assign(new AppError("unreachable", message), { isLate });
}

/** The server took the request, and gave no whole answer in time. */
export const isTimeout = (error: unknown) =>
  isAppError(error, "unreachable") && "isLate" in error && error.isLate === true;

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
      if (response.ok) return await read(response, timer);
      const words = await readBody(response, maxRefusalBytes).catch((error) =>
        isAppError(error, "too_large") ? "" : Promise.reject(error),
      );
      throw refusal(url, response.status, words.toString());
    } catch (error) {
      const isLate = controller.signal.aborted && !signal.aborted;
      abort();
      throw isAppError(error) ? error : unreachable(url, error, isLate);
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
      exchange(path, init, requestTimeoutMs, async (response) => ({
        headers: response.headers,
        body: await readBody(response, init.maxBytes),
      })),
    follow: (path, silenceMs, onFrame) =>
      exchange(path, {}, silenceMs, async (response, timer) => {
        if (!response.body || !response.headers.get("content-type")?.includes("text/event-stream")) {
          throw unexpectedShape("its events");
        }
        await readFrames(response.body, (data) => {
          // Only a whole frame counts, or a line that never ends would pass for a living stream.
          timer.refresh();
          onFrame(data === undefined ? undefined : parseFrame(data));
        });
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

import { once, setMaxListeners } from "node:events";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { AppError, isAppError, packError } from "@/lib/contracts/errors";
import type { Call, Hello } from "@/lib/contracts/machine-endpoints";
import { graceMs, pollMs, protocol } from "@/lib/contracts/machine-terms";
import type { Adapter } from "@/lib/server/opencode/adapter";
import { type Caller, type Frame, unpackArguments } from "@/lib/server/opencode/wire";
import { post, type Remote } from "./remote";

const answerMs = pollMs + 6000;
const uploadMs = 80_000;
const maxBacklog = 20_000;

export interface Offering {
  hello: Hello;
  follow: Adapter["follow"];
  call: Caller;
}

/**
 * Takes calls by long polling, which any proxy lets through, and posts results and events back. Rejects when anything
 * fails, and never retries: the next line begins by catching up.
 */
export async function holdLine(
  remote: Remote & { token: string },
  { hello, follow, call }: Offering,
  connection: AbortController,
  onOpen: () => void,
): Promise<never> {
  const { signal } = connection;
  setMaxListeners(0, signal);
  const fail = (error: unknown) => connection.abort(error);
  const send = <Answer>(path: string, body: object, timeoutMs: number) =>
    post<Answer>(remote, `/connector/${path}`, {
      token: remote.token,
      body,
      timeoutMs,
      signal,
    });

  const events: Frame[] = [];
  const stream = new EventTarget();
  let line: string | undefined;

  const deliver = async (frames: Frame[]) =>
    send(`deliver?line=${line}`, await promisify(gzip)(JSON.stringify(frames)), uploadMs);

  /** One request at a time keeps them in order, and gathers a burst into one. */
  async function passEvents(): Promise<never> {
    for (;;) await (events.length > 0 ? deliver(events.splice(0)) : once(stream, "event", { signal }));
  }

  async function answer({ id, method, args }: Call): Promise<void> {
    const failure = (error: unknown): Frame => ({ type: "result", id, error: packError(error) });
    const result = await call(method, unpackArguments(args)).then(
      (value): Frame => ({ type: "result", id, value }),
      failure,
    );
    await deliver([result]).catch((error) => {
      if (!isAppError(error, "too_large")) throw error;
      return deliver([
        failure(new AppError("too_large", "It is too large for Wheelhouse, or for a proxy on the way.")),
      ]);
    });
  }

  async function takeCalls(): Promise<never> {
    for (;;) {
      const askedAt = Date.now();
      const { calls, heldMs } = await send<{ calls: Call[]; heldMs: number }>("poll", { line }, answerMs);
      // Wheelhouse may have given up on these. Timers stand still while a laptop sleeps, but this clock does not.
      if (Date.now() - askedAt - heldMs > graceMs / 2)
        throw new AppError("unreachable", "Calls arrived too late to be carried out.");
      for (const each of calls) answer(each).catch(fail);
    }
  }

  follow((event) => {
    if (event.type !== "heartbeat" && event.type !== "connected") events.push({ type: "event", event });
    if (events.length > maxBacklog) fail(new AppError("unreachable", "Wheelhouse does not keep up."));
    stream.dispatchEvent(new Event("event"));
  }).catch(fail);

  try {
    // Subscribed first, so that nothing falls between Wheelhouse's first look and the events.
    await once(stream, "event", { signal });
    ({ line } = await send<{ line: string }>("open", { protocol, hello }, answerMs));
    onOpen();
    await Promise.race([passEvents(), takeCalls()]);
  } catch (error) {
    fail(error);
  }
  throw signal.reason;
}

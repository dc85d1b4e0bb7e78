import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import { z } from "zod";
import { AppError, errorStatus, isAppError, unpackError } from "@/lib/contracts/errors";
import { formatBytes } from "@/lib/contracts/format";
import { checkJsonLimits, maxSessionValues } from "@/lib/contracts/json-limits";
import type { Call, Hello } from "@/lib/contracts/machine-endpoints";
import { graceMs, pollMs } from "@/lib/contracts/machine-terms";
import type { RemoteEvent } from "../opencode/adapter";
import { type Caller, type Frame, packArguments } from "../opencode/wire";

// Longer than a connector waits for its opencode.
const callTimeoutMs = 90_000;
const maxFrameBytes = 256 * 1024 * 1024;

const codes = Object.keys(errorStatus);
const frameSchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("event"), event: z.looseObject({ type: z.string() }) }),
  z.object({
    type: z.literal("result"),
    id: z.number(),
    value: z.unknown().optional(),
    error: z
      .object({ code: z.enum(codes), message: z.string().max(5000), status: z.number().optional() })
      .optional(),
  }),
]);

async function unpackFrames(gzipped: Uint8Array): Promise<Frame[]> {
  try {
    const json = `${await promisify(gunzip)(gzipped, { maxOutputLength: maxFrameBytes })}`;
    // A tool's result may be nested as deeply as it likes.
    checkJsonLimits(json, maxSessionValues, Infinity);
    // One by one, or the faults of them all would be collected first.
    return (JSON.parse(json) as unknown[]).map((frame) => frameSchema.parse(frame) as Frame);
  } catch (error) {
    if (isAppError(error)) throw error;
    if ((error as NodeJS.ErrnoException).code === "ERR_BUFFER_TOO_LARGE")
      throw new AppError("too_large", `The body unpacks to more than ${formatBytes(maxFrameBytes)}.`);
    throw new AppError("bad_request", "This is not what a connector sends.");
  }
}

export const lineIsDown = () =>
  new AppError(
    "unreachable",
    "The machine is not connected; it may be asleep, or its connector may have stopped.",
  );

export const needsConnector = () =>
  new AppError("unreachable", "Only terminals of this machine are connected, and this needs its connector.");

export type Line = ReturnType<typeof createLine>;

/**
 * One unbroken connection with one process on a machine. Nothing is ever sent twice: if anything may have been lost,
 * the line ends, and sync catches up over the next one.
 */
export function createLine(hello: Hello, onEvent: (event: RemoteEvent) => void, onEnd: () => void) {
  const pending = new Map<number, { resolve(value: unknown): void; reject(error: Error): void }>();
  const unsent: Call[] = [];
  let lastId = 0;
  let wake: (() => void) | undefined;
  let silence = setTimeout(end, graceMs);
  let hasEnded = false;

  function end(): void {
    if (hasEnded) return;
    hasEnded = true;
    clearTimeout(silence);
    onEnd();
    wake?.();
    for (const { reject } of pending.values()) reject(lineIsDown());
  }

  const call: Caller = (method, args) => {
    if (hasEnded) return Promise.reject(lineIsDown());
    const id = ++lastId;
    const timer = setTimeout(end, callTimeoutMs);
    unsent.push({ id, method, args: packArguments(args) });
    wake?.();
    return new Promise((resolve, reject) => pending.set(id, { resolve, reject })).finally(() => {
      clearTimeout(timer);
      pending.delete(id);
    });
  };

  return {
    hello,
    call,
    end,

    async poll(): Promise<Call[]> {
      clearTimeout(silence);
      silence = setTimeout(end, pollMs + graceMs);
      if (unsent.length === 0) {
        const timer = setTimeout(() => wake?.(), pollMs);
        await new Promise<void>((resolve) => (wake = resolve));
        clearTimeout(timer);
      }
      if (hasEnded) throw lineIsDown();
      clearTimeout(silence);
      silence = setTimeout(end, graceMs);
      return unsent.splice(0);
    },

    async deliver(gzipped: Uint8Array): Promise<void> {
      for (const frame of await unpackFrames(gzipped)) {
        if (hasEnded) throw lineIsDown();
        if (frame.type === "event") onEvent(frame.event);
        else if (frame.error) pending.get(frame.id)?.reject(unpackError(frame.error));
        else pending.get(frame.id)?.resolve(frame.value);
      }
    },
  };
}

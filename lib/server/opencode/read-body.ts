import { setTimeout as sleep } from "node:timers/promises";
import { createParser } from "eventsource-parser";
import { AppError } from "@/lib/contracts/errors";
import { formatBytes } from "@/lib/contracts/format";
import { maxTextBytes, shortenTexts } from "./shorten-texts";

// Whatever a server sends, reading it takes a bounded share of our memory and time.

/** Of an answer or an event, once its overlong texts are cut. */
const maxAnswerBytes = 48 * 2 ** 20;
const maxFramesPerSecond = 10_000;
const framesPerRest = 100;

const tooLarge = (what: string, maxBytes: number) =>
  new AppError("too_large", `The server sent ${what} of more than ${formatBytes(maxBytes)}.`);

export async function readBody({ body, headers }: Response, maxBytes = maxAnswerBytes) {
  const chunks: Uint8Array[] = [];
  const announced = headers.has("content-encoding") ? undefined : headers.get("content-length");
  const isShort = Math.min(Number(announced ?? Infinity), maxBytes) <= maxTextBytes;
  let size = 0;
  for await (const chunk of body && !isShort ? shortenTexts(body) : (body ?? [])) {
    size += chunk.length;
    if (size > maxBytes) throw tooLarge("an answer", maxBytes);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** Hands over each event's data, or undefined for a comment. A faster server has to wait. */
export async function readFrames(
  body: AsyncIterable<Uint8Array>,
  onFrame: (data: string | undefined) => void,
): Promise<void> {
  const frames: (string | undefined)[] = [];
  const parser = createParser({
    maxBufferSize: maxAnswerBytes,
    onEvent: ({ data }) => frames.push(data),
    onComment: () => frames.push(undefined),
    onError({ type }) {
      if (type === "max-buffer-size-exceeded") throw tooLarge("an event", maxAnswerBytes);
    },
  });
  const decoder = new TextDecoder();
  let count = 0;
  for await (const chunk of shortenTexts(body)) {
    parser.feed(decoder.decode(chunk, { stream: true }));
    for (const frame of frames.splice(0)) {
      onFrame(frame);
      if (++count % framesPerRest === 0) await sleep((1000 * framesPerRest) / maxFramesPerSecond);
    }
  }
}

import { setTimeout as sleep } from "node:timers/promises";
import { createParser } from "eventsource-parser";
import { AppError } from "@/lib/contracts/errors";
import { formatBytes } from "@/lib/contracts/format";
import { maxTextBytes, shortenTexts } from "./shorten-texts";

// Whatever a server sends, reading it takes a bounded share of our memory and time.

/** Of an answer or an event, once its overlong texts are cut. */
const maxAnswerBytes = 48 * 2 ** 20;
const maxContainers = 1_000_000;
const maxFramesPerSecond = 10_000;
const framesPerRest = 100;

const tooLarge = (what: string, maxBytes: number) =>
  new AppError("too_large", `The server sent ${what} of more than ${formatBytes(maxBytes)}.`);

/** Parsed, an empty object takes twenty times its bytes. Brackets in texts count too, which errs on the safe side. */
function refuseCrowded(json: Buffer | string): void {
  if (json.length <= maxTextBytes) return;
  let count = 0;
  for (const bracket of "{[")
    for (let at = json.indexOf(bracket); at >= 0; at = json.indexOf(bracket, at + 1))
      if (++count > maxContainers)
        throw new AppError("too_large", "The server sent over a million objects at once.");
}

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
  const whole = Buffer.concat(chunks);
  refuseCrowded(whole);
  return whole;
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
      refuseCrowded(frame ?? "");
      onFrame(frame);
      if (++count % framesPerRest === 0) await sleep((1000 * framesPerRest) / maxFramesPerSecond);
    }
  }
}

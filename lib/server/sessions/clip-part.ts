import type { Message, Part } from "@/lib/contracts/transcript";

// Prose is there to be read; a tool's output is folded away and mostly never opened.
const proseLimit = 20_000;
const toolLimit = 2000;

/** Shortens a part for a page of the transcript, and marks it if anything was cut. */
function clipPart(part: Part): Part {
  const limit = part.type === "tool" ? toolLimit : proseLimit;
  let clipped = false;

  function clip(value: unknown): unknown {
    if (typeof value === "string") {
      clipped ||= value.length > limit;
      return value.slice(0, limit);
    }
    if (Array.isArray(value)) return value.map(clip);
    if (typeof value !== "object" || value === null) return value;
    return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, clip(each)]));
  }

  const short = clip(part) as Part;
  return clipped ? { ...short, clipped } : part;
}

export const clipMessage = (message: Message): Message => ({
  ...message,
  parts: message.parts.map(clipPart),
});

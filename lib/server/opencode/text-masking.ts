import type { Masker } from "../masking/masker";
import type { RawEvent, RemoteEvent } from "./adapter";

// For one server. Beyond these the oldest text stops growing on the page, and shows whole once opencode has stored it.
const maxDrafts = 1000;
const maxCharacters = 4_000_000;

interface Draft {
  address: { sessionId: string; messageId: string; partId: string };
  raw: string;
  shown: string;
  timer?: NodeJS.Timeout;
}

function sharedPrefixLength(before: string, after: string): number {
  if (after.startsWith(before)) return before.length;
  let length = 0;
  while (before[length] === after[length]) length++;
  return length;
}

/** Collects deltas and masks each part as a whole, since a secret can be split across them. */
export function createTextMasking(masker: Masker, emit: (event: RemoteEvent) => void) {
  const drafts = new Map<string, Draft>();
  let characters = 0;

  function drop(key: string): void {
    const draft = drafts.get(key);
    clearTimeout(draft?.timer);
    characters -= draft?.raw.length ?? 0;
    drafts.delete(key);
  }

  function show(draft: Draft, masked: string): void {
    clearTimeout(draft.timer);
    draft.timer = undefined;
    if (masked === draft.shown) return;
    const offset = sharedPrefixLength(draft.shown, masked);
    draft.shown = masked;
    emit({ type: "text", ...draft.address, offset, text: masked.slice(offset) });
  }

  return {
    handle(event: Extract<RawEvent, { partId: string }>): void {
      const { sessionId, messageId, partId } = event;
      const key = `${messageId} ${partId}`;
      const draft = drafts.get(key);
      if (!draft) {
        // Without its start, a part's tail could be the unrecognisable half of a secret: wait for the whole.
        if (event.type !== "text-started") return;
        drafts.set(key, { address: { sessionId, messageId, partId }, raw: "", shown: "" });
      } else if (event.type === "text-delta") {
        draft.raw += event.delta;
        characters += event.delta.length;
        // Longer text is masked less often, which keeps the work per second level.
        const delayMs = 40 + draft.raw.length / 500;
        draft.timer ??= setTimeout(() => show(draft, masker.partialText(draft.raw)), delayMs);
      } else if (event.type === "text-ended") {
        show(draft, masker.text(draft.raw));
        drop(key);
      }
      while (drafts.size > maxDrafts || characters > maxCharacters)
        drop(drafts.keys().next().value as string);
    },
    forget(sessionId?: string): void {
      for (const [key, { address }] of drafts) if (!sessionId || address.sessionId === sessionId) drop(key);
    },
  };
}

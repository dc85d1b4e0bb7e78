import { applyTextEdit, type LiveEvent } from "@/lib/contracts/live";
import type { Bus } from "./bus";

type TextEvent = Extract<LiveEvent, { type: "text" }>;

/** opencode stores a text only once it is complete, so the start is kept here for whoever joins late. */
export interface StreamingText {
  read(messageId: string, partId: string): string | undefined;
  listInTree(rootId: string): TextEvent[];
  has(messageId: string): boolean;
}

// A message cut off by a crash never finishes; the oldest make way.
const maxParts = 5000;
const maxCharacters = 16_000_000;

export function createStreamingText(bus: Bus): StreamingText {
  const messages = new Map<string, Map<string, TextEvent>>();
  const held = { parts: 0, characters: 0 };

  function forget(messageId: string): void {
    for (const { text } of messages.get(messageId)?.values() ?? []) {
      held.parts--;
      held.characters -= text.length;
    }
    messages.delete(messageId);
  }

  bus.subscribe((event) => {
    if (event.type === "messages") for (const id of event.finished ?? []) forget(id);
    if (event.type !== "text") return;
    const parts = messages.get(event.messageId) ?? new Map<string, TextEvent>();
    const before = parts.get(event.partId)?.text;
    const text = applyTextEdit(before ?? "", event);
    messages.set(event.messageId, parts.set(event.partId, { ...event, offset: 0, text }));
    if (before === undefined) held.parts++;
    held.characters += text.length - (before?.length ?? 0);
    while (held.parts > maxParts || held.characters > maxCharacters)
      forget(messages.keys().next().value as string);
  });

  return {
    read: (messageId, partId) => messages.get(messageId)?.get(partId)?.text,
    listInTree: (rootId) =>
      [...messages.values()].flatMap((parts) => [...parts.values()]).filter((part) => part.rootId === rootId),
    has: (messageId) => messages.has(messageId),
  };
}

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
const maxMessages = 1000;

export function createStreamingText(bus: Bus): StreamingText {
  const messages = new Map<string, Map<string, TextEvent>>();

  bus.subscribe((event) => {
    if (event.type === "messages") for (const id of event.finished ?? []) messages.delete(id);
    if (event.type !== "text") return;
    const parts = messages.get(event.messageId) ?? new Map<string, TextEvent>();
    const text = applyTextEdit(parts.get(event.partId)?.text ?? "", event);
    messages.set(event.messageId, parts.set(event.partId, { ...event, offset: 0, text }));
    if (messages.size > maxMessages) messages.delete(messages.keys().next().value as string);
  });

  return {
    read: (messageId, partId) => messages.get(messageId)?.get(partId)?.text,
    listInTree: (rootId) =>
      [...messages.values()].flatMap((parts) => [...parts.values()]).filter((part) => part.rootId === rootId),
    has: (messageId) => messages.has(messageId),
  };
}

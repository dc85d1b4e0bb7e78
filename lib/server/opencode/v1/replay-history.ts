import type * as V1 from "@opencode-ai/sdk/v2/types";
import type { V1Message } from "./convert-message";

export interface StoredEvent {
  aggregate_id: string;
  seq: number;
  type: string;
  data: { info?: V1.Message; part?: V1.Part; messageID?: string; partID?: string };
}

/** Rebuilds a session's messages, oldest first, from the events that the server stored for it. */
export function replayHistory(sessionId: string, events: StoredEvent[]): V1Message[] {
  const messages = new Map<string, { info: V1.Message; parts: Map<string, V1.Part> }>();
  const own = events.filter((event) => event.aggregate_id === sessionId).sort((a, b) => a.seq - b.seq);
  for (const { type, data } of own) {
    const { info, part, messageID = "", partID = "" } = data;
    if (type.startsWith("message.updated") && info) {
      messages.set(info.id, { info, parts: messages.get(info.id)?.parts ?? new Map() });
    } else if (type.startsWith("message.part.updated") && part) {
      messages.get(part.messageID)?.parts.set(part.id, part);
    } else if (type.startsWith("message.part.removed")) {
      messages.get(messageID)?.parts.delete(partID);
    } else if (type.startsWith("message.removed")) {
      messages.delete(messageID);
    }
  }
  return [...messages.values()].map(({ info, parts }) => ({ info, parts: [...parts.values()] }));
}

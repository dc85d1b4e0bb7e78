import type { Notice } from "./notices";

/** Text that is still being written: keep the first `offset` characters and append `text`. */
export interface TextEdit {
  messageId: string;
  partId: string;
  offset: number;
  text: string;
}

interface InSession {
  sessionId: string;
  rootId: string;
}

/** What changed, not the change itself: a tab refetches through the same access checks as any read. */
export type LiveEvent =
  | { type: "access" }
  | { type: "usage" }
  | { type: "shares" }
  | { type: "notice"; notice: Notice }
  | ServerEvent;

type ServerEvent = { serverId: string } & (
  | { type: "servers" /** Who may use it has not changed. */; isOnlyStatus?: boolean }
  | { type: "sessions" | "requests" | "definitions" }
  | ({
      type: "messages" /** Those whose streamed text the archive now has. */;
      finished?: string[];
    } & InSession)
  | ({ type: "text" } & InSession & TextEdit)
);

export type StreamEvent =
  | LiveEvent
  | { type: "your-access" }
  | {
      type: "hello" | "heartbeat" /** How long to wait before reading the same thing again. */;
      paceMs: number;
    };

export const heartbeatMs = 5000;

export function applyTextEdit(current: string, edit: Pick<TextEdit, "offset" | "text">): string {
  // An edit that starts past our end follows one we missed; applying it would leave a hole in the text.
  return edit.offset > current.length ? current : current.slice(0, edit.offset) + edit.text;
}

import type { RawEvent } from "../adapter";
import { prosePartId } from "./convert-message";
import { convertForm, convertPermission } from "./convert-records";
import type { V2Frame, V2Permission } from "./shapes";

const proseEvent = /^session\.(text|reasoning)\.(started|delta|ended)$/;

function convertSessionEvent({ type, data }: V2Frame, sessionId: string): RawEvent[] {
  const messageId = data.assistantMessageID;
  const changed: RawEvent = { type: "session-changed", sessionId, messageId };

  const [, kind, stage] = proseEvent.exec(type) ?? [];
  if (kind && messageId) {
    const part = { sessionId, messageId, partId: prosePartId(kind, data.ordinal ?? 0) };
    if (stage === "delta") return [{ type: "text-delta", ...part, delta: data.delta ?? "" }];
    return [{ type: stage === "started" ? "text-started" : "text-ended", ...part }, changed];
  }

  switch (type) {
    case "session.deleted":
      return [{ type: "session-deleted", sessionId }];
    // A shell's event does not name its message, which may be far from the end by now.
    case "session.shell.ended":
    case "session.revert.committed":
      return [{ type: "history-rewritten", sessionId }];
    case "session.execution.started":
    case "session.step.started":
      return [{ type: "activity", sessionId, activity: { retry: null } }, changed];
    case "session.retry.scheduled":
      return [{ type: "activity", sessionId, activity: { retry: data.error?.message ?? "" } }, changed];
    case "session.execution.succeeded":
    case "session.execution.failed":
    case "session.execution.interrupted":
      return [{ type: "activity", sessionId, activity: null }, changed];
    default:
      return type.endsWith(".delta") ? [] : [changed];
  }
}

export function convertEvent(frame: V2Frame): RawEvent[] {
  const { type, data } = frame;
  const directory = frame.location?.directory ?? "";
  switch (type) {
    case "server.connected":
      return [{ type: "connected" }];
    case "location.shutdown":
      return [{ type: "requests-in-doubt" }];
    case "agent.updated":
    case "command.updated":
    case "skill.updated":
      return [{ type: "definitions-changed" }];
    case "permission.asked":
      return [{ type: "request-asked", request: convertPermission(data as V2Permission, directory) }];
    case "permission.replied":
      return [
        {
          type: "request-answered",
          askerId: data.sessionID ?? "",
          requestId: data.requestID ?? "",
          decision: data.reply ?? "reject",
        },
      ];
    case "form.created":
      return data.form ? [{ type: "request-asked", request: convertForm(data.form, directory) }] : [];
    case "form.replied":
    case "form.cancelled":
      return [
        {
          type: "request-answered",
          askerId: data.sessionID ?? "",
          requestId: data.id ?? "",
          decision: type === "form.replied" ? "answer" : "reject",
        },
      ];
    default:
      return type.startsWith("session.") && data.sessionID ? convertSessionEvent(frame, data.sessionID) : [];
  }
}

import type * as V1 from "@opencode-ai/sdk/v2/types";
import type { RawEvent } from "../adapter";
import { optionalText } from "../shared-shapes";
import { convertPermission, convertQuestion, convertStatus } from "./convert-records";

export interface V1Frame {
  directory: string;
  payload: V1.Event | { type: "server.heartbeat" };
}

function convertPartUpdate(part: V1.Part): RawEvent[] {
  const { sessionID: sessionId, messageID: messageId, id: partId } = part;
  const changed: RawEvent = { type: "session-changed", sessionId, messageId };
  if (part.type !== "text" && part.type !== "reasoning") return [changed];
  const type = part.text === "" && !part.time?.end ? "text-started" : "text-ended";
  return [{ type, sessionId, messageId, partId }, changed];
}

export function convertEvent({ directory, payload }: V1Frame): RawEvent[] {
  switch (payload.type) {
    case "server.connected":
      return [{ type: "connected" }];
    case "server.heartbeat":
      return [{ type: "heartbeat" }];
    case "server.instance.disposed":
      return [{ type: "requests-in-doubt" }, { type: "definitions-changed" }];
    case "command.executed": {
      const { sessionID, messageID, name } = payload.properties;
      return [{ type: "command-ran", sessionId: sessionID, messageId: messageID, name }];
    }
    case "session.created":
    case "session.updated":
      return [{ type: "session-changed", sessionId: payload.properties.info.id }];
    case "session.deleted":
      return [{ type: "session-deleted", sessionId: payload.properties.info.id }];
    case "session.status": {
      const { sessionID, status } = payload.properties;
      return [{ type: "activity", sessionId: sessionID, activity: convertStatus(status) }];
    }
    case "session.error": {
      const { sessionID, error } = payload.properties;
      if (!sessionID || !error || error.name === "MessageAbortedError") return [];
      // A stack trace may follow.
      const [reason = ""] = (optionalText(error.data.message) ?? error.name).split(/\n\s+at /);
      return [{ type: "turn-failed", sessionId: sessionID, reason }];
    }
    case "message.updated": {
      const { sessionID, id } = payload.properties.info;
      return [{ type: "session-changed", sessionId: sessionID, messageId: id }];
    }
    case "message.removed":
    case "message.part.removed":
      return [{ type: "history-rewritten", sessionId: payload.properties.sessionID }];
    case "message.part.updated":
      return convertPartUpdate(payload.properties.part);
    case "message.part.delta": {
      const { sessionID, messageID, partID, delta } = payload.properties;
      return [{ type: "text-delta", sessionId: sessionID, messageId: messageID, partId: partID, delta }];
    }
    case "permission.asked":
      return [{ type: "request-asked", request: convertPermission(payload.properties, directory) }];
    case "question.asked":
      return [{ type: "request-asked", request: convertQuestion(payload.properties, directory) }];
    case "permission.replied": {
      const { sessionID, requestID, reply } = payload.properties;
      return [{ type: "request-answered", askerId: sessionID, requestId: requestID, decision: reply }];
    }
    case "question.replied":
    case "question.rejected": {
      const decision = payload.type === "question.rejected" ? "reject" : "answer";
      const { sessionID, requestID } = payload.properties;
      return [{ type: "request-answered", askerId: sessionID, requestId: requestID, decision }];
    }
    default:
      return [];
  }
}

import { isAppError } from "@/lib/contracts/errors";
import type { EndCause } from "@/lib/contracts/request-endings";
import type { ToolPart } from "@/lib/contracts/transcript";
import type { Adapter, RequestAddress } from "./adapter";
import { readMessage } from "./messages";

type MessageReader = Pick<Adapter, "dialect" | "getMessage">;

/** The tool call behind a request as it stands now, or undefined if the server no longer has it. */
export async function readToolCall(
  adapter: MessageReader,
  { session, call }: RequestAddress,
): Promise<ToolPart | undefined> {
  if (!call) return undefined;
  try {
    const { body } = await adapter.getMessage(session.id, call.messageId);
    const part = readMessage(adapter.dialect, body).parts.find(({ id }) => id === call.callId);
    return part?.type === "tool" ? part : undefined;
  } catch (error) {
    if (isAppError(error, "not_found")) return undefined;
    throw error;
  }
}

export function isUnderWay(call: ToolPart | undefined): boolean {
  return call?.status === "running" || call?.status === "preparing";
}

/**
 * What the server shows of a request's fate. `unclear` may clear up once its tool call has ended. A call that
 * `failed` got an answer, though we cannot be sure which.
 */
export type Fate = "waiting" | "allowed" | "rejected" | "failed" | EndCause | "unclear" | "unknown";

/**
 * Only a request that is `waiting` may be answered. Being listed is not enough: 1.x keeps a request after an
 * abort or a delete, and approving it then still runs the command.
 */
export async function readFate(adapter: Adapter, request: RequestAddress): Promise<Fate> {
  const { session } = request;
  const atWork = Boolean((await adapter.listActivity([session.directory]))[session.id]);
  const listed = (await adapter.listRequests(session)).some(
    (other) => other.id === request.id || (other.kind === "unreadable" && couldBe(other, request)),
  );
  const call = await readToolCall(adapter, request);
  // What completed is then another call that the model gave the same id.
  if (listed && atWork && call?.status === "completed") return "waiting";
  if (call && !isUnderWay(call)) return call.status === "completed" ? "allowed" : (call.cutShort ?? "failed");
  if (!call && (await isDeleted(adapter, session.id))) return "deleted";
  if (listed) return atWork && (call || !request.call) ? "waiting" : "aborted";
  if (!call) return "unknown";
  // Only the end of the process leaves a call under way in an idle session.
  return atWork ? "unclear" : "restarted";
}

function isDeleted(adapter: Adapter, sessionId: string): Promise<boolean> {
  return adapter.getSession(sessionId).then(
    () => false,
    (error) => isAppError(error, "not_found") || Promise.reject(error),
  );
}

/** Whether an unreadable request may be one that we know from its event. */
export function couldBe(unreadable: RequestAddress, known: RequestAddress): boolean {
  if (unreadable.session.id !== known.session.id) return false;
  return (
    !known.call ||
    (unreadable.call?.messageId === known.call.messageId && unreadable.call.callId === known.call.callId)
  );
}

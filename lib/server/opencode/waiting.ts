import { isAppError } from "@/lib/contracts/errors";
import type { ToolPart } from "@/lib/contracts/transcript";
import type { Adapter, RemoteRequest } from "./adapter";
import { readMessage } from "./messages";

type MessageReader = Pick<Adapter, "dialect" | "getMessage">;

/** The tool call behind a request as it stands now, or undefined if the server no longer has it. */
export async function readToolCall(
  adapter: MessageReader,
  { session, call }: Pick<RemoteRequest, "session" | "call">,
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
 * Whether answering would reach a tool call that still waits. Being listed is not enough: 1.x keeps a request
 * after an abort or a delete, and approving it then still runs the command.
 */
export async function isStillWaiting(adapter: Adapter, request: RemoteRequest): Promise<boolean> {
  const { session, call } = request;
  const activity = await adapter.listActivity([session.directory]);
  if (!activity[session.id]) return false;
  const listed = (await adapter.listRequests(session)).some(
    (other) => other.id === request.id || (other.content.kind === "unreadable" && couldBe(other, request)),
  );
  return listed && (!call || isUnderWay(await readToolCall(adapter, request)));
}

/** Whether an unreadable request may be one that we know from its event. */
export function couldBe(unreadable: RemoteRequest, known: RemoteRequest): boolean {
  if (unreadable.session.id !== known.session.id) return false;
  return (
    !known.call ||
    (unreadable.call?.messageId === known.call.messageId && unreadable.call.callId === known.call.callId)
  );
}

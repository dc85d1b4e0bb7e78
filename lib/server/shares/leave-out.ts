import { editsFile } from "@/lib/contracts/file-changes";
import type { Edits } from "@/lib/contracts/shares";
import type { Part, ToolPart } from "@/lib/contracts/transcript";
import { isPrompt } from "../archive/marks";
import type { CopiedMessage, CopiedSession, TranscriptCopy } from "../opencode/transcript-copy";

/** Turns are held by their times, which stay true when earlier ones are undone. */
export interface Omissions extends Pick<Edits, "hidden" | "dropped"> {
  fromAt?: number;
  toAt?: number;
}

function keepTurns(messages: CopiedMessage[], isKept: (turnAt: number) => boolean): CopiedMessage[] {
  // What precedes the first prompt belongs to its turn.
  let turnAt = (messages.find(isPrompt) ?? messages[0])?.createdAt ?? 0;
  return messages.filter((message) => {
    if (isPrompt(message)) turnAt = message.createdAt;
    return isKept(turnAt);
  });
}

export const withinRange = (
  { messages }: CopiedSession,
  { fromAt = -Infinity, toAt = Infinity }: Omissions,
) => keepTurns(messages, (at) => at >= fromAt && at <= toAt);

function hideCall(call: ToolPart): ToolPart {
  const { filePath, path } = call.input;
  // The arguments of an edit are its content.
  const input = editsFile(call) ? (filePath ? { filePath } : { path }) : call.input;
  return { ...call, input, hidden: true, output: "", error: undefined, diff: undefined, subagent: undefined };
}

const addressOf = (messageId: string, partId: string) => `${messageId} ${partId}`;

function withoutHidden(message: CopiedMessage, hidden: Set<string>): CopiedMessage {
  const isHidden = (part: Part) => hidden.has(addressOf(message.id, part.id));
  // opencode 1 repeats the text of a prompt's attachment in notes.
  const hidesNotes = message.role === "user" && message.parts.some(isHidden);
  // What a tool attached follows its call.
  let followsHidden = false;
  const parts = message.parts.flatMap((part): Part[] => {
    if (part.type === "file") return isHidden(part) || followsHidden ? [] : [part];
    followsHidden = isHidden(part);
    if (part.type === "note" && hidesNotes) return [];
    return [part.type === "tool" && isHidden(part) ? hideCall(part) : part];
  });
  return { ...message, parts, files: message.files.filter(([id]) => parts.some((part) => part.id === id)) };
}

const callsIn = (messages: CopiedMessage[]) =>
  messages.flatMap(({ id, createdAt, parts }) =>
    parts.flatMap((part) =>
      part.type === "tool" ? { ...part, address: addressOf(id, part.id), at: createdAt } : [],
    ),
  );

const jobsIn = (text: string) => text.match(/\b(?:sh|ses)_\w{20,}/g) ?? [];

/** A call that runs in the background only names its job. The result comes later, in a note that begins with that name. */
function withoutResultsOf(calls: ToolPart[], messages: CopiedMessage[]): CopiedMessage[] {
  const jobs = new Set(calls.flatMap(({ output }) => jobsIn(output)));
  const isResult = (part: Part) =>
    part.type === "note" && jobsIn(part.text.slice(0, 200)).some((job) => jobs.has(job));
  return messages.map((message) => ({ ...message, parts: message.parts.filter((part) => !isResult(part)) }));
}

/** What remains of a session, and then of its subagents. Of those, a turn shows only if the call that began it does. */
export function leaveOut(source: TranscriptCopy, omissions: Omissions): CopiedSession[] {
  const hidden = new Set(omissions.hidden.map(({ messageId, partId }) => addressOf(messageId, partId)));
  const dropped = new Set(omissions.dropped);
  const unreached = new Map(source.subagents.map((session) => [session.id, session]));

  function trim(session: CopiedSession, candidates: CopiedMessage[]): CopiedSession[] {
    const messages = candidates
      .filter(({ id }) => !dropped.has(id))
      .map((each) => withoutHidden(each, hidden));
    const shown = new Set(callsIn(messages).flatMap((call) => (call.hidden ? [] : call.address)));
    const isShown = ({ address }: { address: string }) => shown.has(address);
    const calls = callsIn(session.messages);
    const subagents = calls.filter(isShown).flatMap((shownCall) => {
      const subagent = unreached.get(shownCall.subagent ?? "");
      if (!subagent) return [];
      unreached.delete(subagent.id);
      const starts = calls.filter((call) => call.subagent === subagent.id);
      const startOf = (turnAt: number) => (starts.findLast(({ at }) => at <= turnAt) ?? starts[0])?.at;
      const concealed = new Set(
        starts.filter((call) => !isShown(call)).map(({ at }): number | undefined => at),
      );
      return trim(
        subagent,
        keepTurns(subagent.messages, (turnAt) => !concealed.has(startOf(turnAt))),
      );
    });
    return [
      {
        ...session,
        messages: withoutResultsOf(
          calls.filter((call) => !isShown(call)),
          messages,
        ),
      },
      ...subagents,
    ];
  }
  return trim(source.root, withinRange(source.root, omissions));
}

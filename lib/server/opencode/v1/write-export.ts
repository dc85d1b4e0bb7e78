import type * as V1 from "@opencode-ai/sdk/v2/types";
import type { FilePart, Part, ToolPart } from "@/lib/contracts/transcript";
import {
  type CopiedMessage,
  createIdMaker,
  errorOf,
  outputOf,
  splitModelName,
  type TranscriptCopy,
  toWireTokens,
} from "../transcript-copy";
import type { V1Message } from "./convert-message";

/** What `opencode import` takes. */
export function writeV1Export({ root, directory }: TranscriptCopy) {
  const newId = createIdMaker();
  const sessionID = newId("ses");
  let parentID = newId("msg");

  function writeParts({ parts, files, createdAt }: CopiedMessage, messageID: string): V1.Part[] {
    const address = () => ({ id: newId("prt"), sessionID, messageID });
    function writeFile({ id, name, mime }: FilePart): V1.FilePart[] {
      const base64 = new Map(files).get(id);
      return base64
        ? [{ ...address(), type: "file", mime, filename: name, url: `data:${mime};base64,${base64}` }]
        : [];
    }
    function writeState(call: ToolPart): V1.ToolState {
      const start = Math.round(call.startedAt ?? createdAt);
      const common = {
        input: call.input,
        metadata: { diff: call.diff, exit: call.exitCode },
        time: { start, end: start + Math.round(call.durationMs ?? 0) },
      };
      const error = errorOf(call);
      if (error !== undefined) return { ...common, status: "error", error };
      return {
        ...common,
        status: "completed",
        title: "",
        output: outputOf(call),
        metadata: { ...common.metadata, output: call.name === "bash" ? outputOf(call) : undefined },
      };
    }
    return parts.flatMap((part: Part): V1.Part[] => {
      if (part.type === "file") return writeFile(part);
      if (part.type === "tool")
        return [{ ...address(), type: "tool", tool: part.name, callID: part.id, state: writeState(part) }];
      if (part.type !== "note")
        return [
          { ...address(), type: part.type, text: part.text, time: { start: createdAt, end: createdAt } },
        ];
      if (part.kind === "compaction") return [{ ...address(), type: "compaction", auto: false }];
      return part.kind === "retry" || !part.text
        ? []
        : [{ ...address(), type: "text", text: part.text, synthetic: true }];
    });
  }

  const messages = root.messages.map((message, index): V1Message => {
    const { role, createdAt: created, cost = 0, error, stopped, parts } = message;
    const id = newId("msg");
    // A prompt names the agent and the model that answer it.
    const answer =
      role === "assistant"
        ? message
        : root.messages.find((each, at) => at > index && each.role === "assistant");
    const [agent, model] = [answer?.agent ?? "build", splitModelName(answer?.model)];
    if (role !== "assistant") {
      parentID = id;
      return {
        info: { id, sessionID, role: "user", time: { created }, agent, model },
        parts: writeParts(message, id),
      };
    }
    const failure = stopped
      ? ({ name: "MessageAbortedError", data: { message: "Aborted" } } as const)
      : undefined;
    const info: V1.AssistantMessage = {
      ...{ id, sessionID, role, parentID, agent, mode: agent, cost, ...model },
      time: { created, completed: created },
      path: { cwd: directory, root: directory },
      tokens: toWireTokens(message.tokens),
      finish: parts.some(({ type }) => type === "tool") ? "tool-calls" : "stop",
      summary: agent === "compaction" || undefined,
      error: error ? { name: "UnknownError", data: { message: error } } : failure,
    };
    return { info, parts: writeParts(message, id) };
  });

  // Begun now, the session is younger than its messages. That marks them as copies, whose cost is not counted again.
  const time = { created: Date.now(), updated: Date.now() };
  return {
    info: {
      id: sessionID,
      slug: "imported",
      projectID: "global",
      directory,
      title: root.title,
      version: "1",
      time,
    },
    messages,
  };
}

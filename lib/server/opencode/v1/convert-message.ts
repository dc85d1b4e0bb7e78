import type * as V1 from "@opencode-ai/sdk/v2/types";
import type { MessageContent, Part, ToolPart } from "@/lib/contracts/transcript";
import {
  base64Of,
  type KeepFile,
  namedVariant,
  note,
  optionalNumber,
  optionalText,
  readInterruption,
  readTokens,
  unknownNote,
} from "../shared-shapes";

export interface V1Message {
  info: V1.Message;
  parts: V1.Part[];
}

function convertFile({ id, mime, url, filename }: V1.FilePart, keepFile: KeepFile): Part {
  const base64 = base64Of(url);
  if (base64) keepFile(id, base64);
  return { type: "file", id, mime, name: filename ?? "attachment", stored: base64 !== undefined };
}

function convertTool({ callID, tool, state }: V1.ToolPart): ToolPart {
  const metadata = ("metadata" in state && state.metadata) || {};
  const ended = state.status === "completed" || state.status === "error";
  return {
    type: "tool",
    id: callID,
    name: tool,
    status: state.status === "pending" ? "preparing" : state.status,
    input: state.input,
    output: state.status === "completed" ? state.output : (optionalText(metadata.output) ?? ""),
    error: state.status === "error" ? state.error : undefined,
    diff: optionalText(metadata.diff),
    exitCode: optionalNumber(metadata.exit),
    cutShort: state.status === "error" ? readInterruption(state.error) : undefined,
    startedAt: state.status === "pending" ? undefined : state.time.start,
    durationMs: ended ? state.time.end - state.time.start : undefined,
    subagent: tool === "task" ? optionalText(metadata.sessionId) : undefined,
  };
}

function convertPart(part: V1.Part, finished: boolean, keepFile: KeepFile): Part[] {
  const { id } = part;
  switch (part.type) {
    case "text":
    case "reasoning":
      if (part.type === "text" && part.synthetic)
        return [note(id, "context", "Added by opencode", part.text)];
      return [{ type: part.type, id, text: part.text, streaming: !finished && !part.time?.end }];
    case "tool": {
      const files = part.state.status === "completed" ? (part.state.attachments ?? []) : [];
      return [convertTool(part), ...files.map((file) => convertFile(file, keepFile))];
    }
    case "file":
      return [convertFile(part, keepFile)];
    case "retry":
      return [note(id, "retry", `Retry ${part.attempt}`, part.error.data.message)];
    case "compaction":
      return [note(id, "compaction", part.auto ? "Context compacted automatically" : "Context compacted")];
    case "subtask":
      return [
        {
          type: "text",
          id: `${id}-command`,
          text: part.command ? `/${part.command}` : `@${part.agent}`,
          streaming: false,
        },
        note(id, "context", `Handed to @${part.agent}: ${part.description}`, part.prompt),
      ];
    // Bookkeeping, or a repeat of what the text and the tool calls already show.
    case "step-start":
    case "step-finish":
    case "snapshot":
    case "patch":
    case "agent":
      return [];
    default:
      return [unknownNote(id, (part as V1.Part).type, part)];
  }
}

export function convertV1Message({ info, parts }: V1Message, keepFile: KeepFile): MessageContent {
  const finished = info.role === "user" || info.time.completed !== undefined || info.error !== undefined;
  const converted = parts.flatMap((part) => convertPart(part, finished, keepFile));
  if (info.role === "user") return { role: "user", finished, parts: converted };

  if (info.structured !== undefined) {
    converted.push(note("result", "result", "Structured result", JSON.stringify(info.structured, null, 2)));
  }
  const stopped = info.error?.name === "MessageAbortedError";
  return {
    role: info.role,
    parts: converted,
    finished,
    agent: info.agent,
    model: `${info.providerID}/${info.modelID}`,
    variant: namedVariant(info.variant),
    cost: info.cost,
    tokens: readTokens(info.tokens),
    error: info.error && !stopped ? (optionalText(info.error.data.message) ?? info.error.name) : undefined,
    stopped,
  };
}

export const listV1Snapshotted = ({ parts }: V1Message) =>
  parts.flatMap((part) => (part.type === "patch" ? part.files : []));

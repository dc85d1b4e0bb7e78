import { z } from "zod";
import type { MessageContent, Part } from "@/lib/contracts/transcript";
import {
  base64Of,
  joinPatches,
  type KeepFile,
  namedVariant,
  note,
  optionalNumber,
  optionalText,
  readInterruption,
  readTokens,
  toolName,
  unknownNote,
} from "../shared-shapes";
import type { V2Assistant, V2Message, V2Tool } from "./shapes";

/** Text has no id in 2.x; its events count the parts of each kind within a message. */
export const prosePartId = (kind: string, ordinal: number) => `${kind}-${ordinal}`;

const modelName = ({ providerID, id }: V2Assistant["model"]) => `${providerID}/${id}`;

/** 2.x calls MCP tools from a script. They get the names that 1.x gives them. */
const innerCallsSchema = z.array(
  z
    .object({ tool: z.string(), status: z.string() })
    .transform(({ tool, status }) => ({ name: tool.replaceAll(".", "_"), failed: status === "error" })),
);

function convertTool({ id, name, state, time }: V2Tool, keepFile: KeepFile): Part[] {
  const { content = [], metadata = {} } = state;
  const files = content.flatMap((item, index): Part[] => {
    if (item.type !== "file") return [];
    const base64 = base64Of(item.uri);
    const fileId = `${id}-${index}`;
    if (base64) keepFile(fileId, base64);
    return [{ type: "file", id: fileId, name: item.name ?? "attachment", mime: item.mime, stored: !!base64 }];
  });
  // The second spelling of the diff and of the subagent is that of sessions migrated from 1.x.
  const subagent = optionalText(metadata.sessionID ?? metadata.sessionId);
  // A call migrated from 1.x has no `ran`.
  const began = time.ran ?? time.created;
  const call: Part = {
    type: "tool",
    id,
    name: toolName(name),
    status: state.status === "streaming" ? "preparing" : state.status,
    input: typeof state.input === "string" ? {} : state.input,
    output: content.flatMap((item) => (item.type === "text" ? [item.text] : [])).join("\n"),
    error: state.error?.message,
    diff: joinPatches(metadata.files) ?? optionalText(metadata.diff),
    exitCode: optionalNumber(metadata.exit),
    cutShort:
      state.error?.type === "permission.rejected" ? "rejected" : readInterruption(state.error?.message),
    inner: metadata.toolCalls ? innerCallsSchema.safeParse(metadata.toolCalls).data : undefined,
    startedAt: time.ran,
    durationMs: began && time.completed ? time.completed - began : undefined,
    subagent: toolName(name) === "task" ? subagent : undefined,
  };
  return [call, ...files];
}

function convertAssistant(message: V2Assistant, keepFile: KeepFile): MessageContent {
  const { error, retry } = message;
  const finished = message.time.completed !== undefined;
  const ordinals = { text: 0, reasoning: 0 };
  const parts = message.content.flatMap((item, index): Part[] => {
    if (item.type === "tool") return convertTool(item, keepFile);
    if (!(item.type in ordinals)) return [unknownNote(`unknown-${index}`, item.type, item)];
    const id = prosePartId(item.type, ordinals[item.type]++);
    return [{ type: item.type, id, text: item.text, streaming: !finished && item.text === "" }];
  });
  if (retry) parts.unshift(note("retry", "retry", `Retry ${retry.attempt}`, retry.error.message));
  const stopped = error?.type === "aborted";
  return {
    role: "assistant",
    parts,
    finished,
    agent: message.agent,
    model: modelName(message.model),
    variant: namedVariant(message.model.variant),
    cost: message.cost,
    tokens: message.tokens && readTokens(message.tokens),
    error: stopped ? undefined : error?.message,
    stopped,
  };
}

function system(...parts: Part[]): MessageContent {
  return { role: "system", finished: true, parts };
}

export function convertV2Message(message: V2Message, keepFile: KeepFile): MessageContent {
  switch (message.type) {
    case "assistant":
      return convertAssistant(message, keepFile);
    case "user": {
      const files = (message.files ?? []).map(({ data, mime, name = "attachment" }, index): Part => {
        keepFile(`file-${index}`, data);
        return { type: "file", id: `file-${index}`, name, mime, stored: true };
      });
      const text: Part = { type: "text", id: "text", text: message.text, streaming: false };
      return { role: "user", finished: true, parts: [text, ...files] };
    }
    case "idle":
      return {
        ...system(),
        error: message.outcome === "failed" ? (message.error?.message ?? "Failed") : undefined,
      };
    case "shell":
      return system({
        type: "tool",
        id: "shell",
        name: "bash",
        status: message.status === "running" ? "running" : "completed",
        input: { command: message.command },
        output: message.output?.output ?? "",
        exitCode: optionalNumber(message.exit),
      });
    case "compaction": {
      const done = message.reason === "auto" ? "Context compacted automatically" : "Context compacted";
      const title = { running: "Compacting context", failed: "Compaction failed" }[message.status] ?? done;
      return {
        ...system(note("compaction", "compaction", title, message.summary ?? message.error?.message)),
        finished: message.status !== "running",
        agent: "compaction",
        model: message.model && modelName(message.model),
        cost: message.cost,
        tokens: message.tokens && readTokens(message.tokens),
      };
    }
    case "synthetic":
    case "system":
      return system(note("note", "context", message.description ?? "Added by opencode", message.text));
    case "skill":
      return system(note("note", "context", `Loaded the skill ${message.name}`, message.text));
    case "agent-switched":
      return system(note("note", "context", `Switched to the ${message.agent} agent`));
    case "model-switched":
      return system(note("note", "context", `Switched to ${modelName(message.model)}`));
    case "location-switched":
      return system(note("note", "context", `Moved to ${message.location.directory}`));
    default:
      return system(unknownNote("unknown", (message as V2Message).type, message));
  }
}

export const listV2Snapshotted = (message: V2Message) =>
  (message.type === "assistant" && message.snapshot?.files) || [];

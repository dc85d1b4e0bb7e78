import { actionFor } from "@/lib/contracts/definitions/read-agent";
import type { Part, ToolPart } from "@/lib/contracts/transcript";
import {
  type CopiedMessage,
  createIdMaker,
  errorOf,
  outputOf,
  splitModelName,
  type TranscriptCopy,
  toWireTokens,
} from "../transcript-copy";

function writeTool(call: ToolPart, created: number) {
  const ran = Math.round(call.startedAt ?? created);
  const error = errorOf(call);
  const metadata = {
    files: call.diff
      ? [
          {
            file: String(call.input.path ?? ""),
            patch: call.diff,
            status: "modified",
            additions: 0,
            deletions: 0,
          },
        ]
      : undefined,
    exit: call.exitCode,
  };
  const state =
    error === undefined
      ? { status: "completed", content: [{ type: "text", text: outputOf(call) }] }
      : { status: "error", error: { type: "unknown", message: error } };
  const name = call.name === "bash" || call.name === "task" ? actionFor(call.name, 2) : call.name;
  return {
    type: "tool",
    id: call.id,
    name,
    state: { ...state, input: call.input, metadata },
    time: { created, ran, completed: ran + Math.round(call.durationMs ?? 0) },
  };
}

function textOf(part: Part): string {
  if (part.type === "tool") return `$ ${part.input.command}\n${outputOf(part)}`;
  return part.type === "file" ? "" : part.text;
}

function writeMessage(message: CopiedMessage): object | undefined {
  const { role, parts, createdAt: created, cost, error, stopped } = message;
  const text = parts.map(textOf).filter(Boolean).join("\n\n");
  const time = { created };
  if (role === "user") {
    const files = parts.flatMap((part) => {
      const data = new Map(message.files).get(part.id);
      return part.type === "file" && data
        ? { data, mime: part.mime, name: part.name, source: { type: "inline" } }
        : [];
    });
    return { type: "user", time, text, files };
  }
  if (role === "system") {
    if (!text) return undefined;
    const isCompaction = message.agent === "compaction" && message.finished && message.cost !== undefined;
    return isCompaction
      ? { type: "compaction", time, status: "completed", reason: "manual", summary: text }
      : { type: "synthetic", time, text };
  }
  const { providerID, modelID } = splitModelName(message.model);
  return {
    type: "assistant",
    time: { created, completed: created },
    agent: message.agent ?? "build",
    model: { providerID, id: modelID },
    content: parts.flatMap((part): object[] => {
      if (part.type === "tool") return [writeTool(part, created)];
      return part.type === "text" || part.type === "reasoning" ? [{ type: part.type, text: part.text }] : [];
    }),
    finish: parts.some(({ type }) => type === "tool") ? "tool-calls" : "stop",
    cost,
    tokens: message.tokens && toWireTokens(message.tokens),
    error:
      error || stopped ? { type: stopped ? "aborted" : "unknown", message: error ?? "Aborted" } : undefined,
  };
}

/** What `opencode session import` takes. Like a fork, it begins now and at no cost. */
export function writeV2Export({ root, directory }: TranscriptCopy) {
  const newId = createIdMaker();
  const time = { created: Date.now(), updated: Date.now() };
  const written = root.messages.flatMap((message) => writeMessage(message) ?? []);
  return {
    info: {
      id: newId("ses"),
      projectID: "global",
      title: root.title,
      cost: 0,
      tokens: toWireTokens(),
      time,
      location: { directory },
    },
    messages: written.map((message) => ({ id: newId("msg"), ...message })),
  };
}

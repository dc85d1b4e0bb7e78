import { randomBytes } from "node:crypto";
import type { Dialect } from "@/lib/contracts/dialect";
import type { ToolPart } from "@/lib/contracts/transcript";
import type { Tokens } from "@/lib/contracts/usage";
import type { WholeContent } from "./messages";

// A session apart from any server, in our own shape. It holds what a transcript shows and nothing else:
// opencode's own shapes repeat text in fields that no page shows, where a mask would be overlooked.

export interface CopiedMessage extends WholeContent {
  /** The same in every copy of the session. */
  id: string;
  createdAt: number;
}

export interface CopiedSession {
  /** What a tool call's `subagent` names. */
  id: string;
  title: string;
  messages: CopiedMessage[];
}

export interface TranscriptCopy {
  dialect: Dialect;
  directory: string;
  root: CopiedSession;
  subagents: CopiedSession[];
}

/** Makes ids in opencode's form, which sort in the order of their making. */
export function createIdMaker() {
  let count = 0;
  // The low bits of the time, as opencode takes them. It sorts messages by id, and later ones must follow these.
  const start = BigInt(Date.now() - 60_000) * 4096n;
  return (prefix: string) =>
    `${prefix}_${BigInt.asUintN(48, start + BigInt(++count))
      .toString(16)
      .padStart(12, "0")}${randomBytes(7).toString("hex")}`;
}

export function splitModelName(name = "unknown/unknown") {
  const [providerID = "", ...rest] = name.split("/");
  return { providerID, modelID: rest.join("/") };
}

const noTokens = { input: 0, output: 0, reasoning: 0, cacheRead: 0, cacheWrite: 0 };

export function toWireTokens({ input, output, reasoning, cacheRead, cacheWrite }: Tokens = noTokens) {
  return { input, output, reasoning, cache: { read: cacheRead, write: cacheWrite } };
}

/** A call that had not ended is written as one that was cut short. */
export const errorOf = (call: ToolPart) =>
  call.status === "completed" ? undefined : (call.error ?? "Tool execution aborted");

export const outputOf = (call: ToolPart) => (call.hidden ? "[output left out]" : call.output);

import { z } from "zod";
import type { NotePart, ToolPart } from "@/lib/contracts/transcript";
import type { Tokens } from "@/lib/contracts/usage";

// What the two versions have in common.

export const wireTokensSchema = z.object({
  input: z.number(),
  output: z.number(),
  reasoning: z.number(),
  cache: z.object({ read: z.number(), write: z.number() }),
});

export function readTokens({ input, output, reasoning, cache }: z.infer<typeof wireTokensSchema>): Tokens {
  return { input, output, reasoning, cacheRead: cache.read, cacheWrite: cache.write };
}

const toolAliases = new Map([
  ["shell", "bash"],
  ["subagent", "task"],
]);

/** 2.x renamed two tools; one name each keeps a team's figures together. */
export function toolName(name: string): string {
  return toolAliases.get(name) ?? name;
}

/** Neither version has a field that tells these apart, only the error's words. */
export function readInterruption(error = ""): ToolPart["cutShort"] {
  if (/^The user (rejected|declined|dismissed)/.test(error)) return "rejected";
  if (/^Tool execution (aborted|interrupted)/.test(error)) return "aborted";
  return error.endsWith("the location shut down") ? "restarted" : undefined;
}

export function note(id: string, kind: NotePart["kind"], title: string, text = ""): NotePart {
  return { type: "note", id, kind, title, text };
}

export function unknownNote(id: string, type: unknown, value: unknown): NotePart {
  const title = typeof type === "string" ? `Unknown entry “${type}”` : "Unreadable entry";
  return note(id, "unknown", title, JSON.stringify(value, null, 2));
}

export function optionalText(value: unknown): string | undefined {
  return typeof value === "string" && value !== "" ? value : undefined;
}

export function optionalNumber(value: unknown): number | undefined {
  return typeof value === "number" ? value : undefined;
}

/** The patches in a `files` list, as one diff. */
export function joinPatches(files: unknown): string | undefined {
  if (!Array.isArray(files)) return undefined;
  return optionalText(files.map((file) => optionalText(file?.patch) ?? "").join(""));
}

export function base64Of(dataUrl: string): string | undefined {
  const head = /^data:[^,]{0,200};base64,/.exec(dataUrl);
  return head ? dataUrl.slice(head[0].length) : undefined;
}

/** The top of the checkout, given a session's directory and that directory's path within it. */
export function checkoutOf(directory: string, subpath: string | undefined): string {
  const slashed = (path: string) => path.replaceAll("\\", "/");
  if (!subpath || !slashed(directory).endsWith(`/${slashed(subpath)}`)) return directory;
  return directory.slice(0, -subpath.length - 1);
}

/** Collects an attachment's bytes while a message is converted. */
export type KeepFile = (partId: string, base64: string) => void;

/** Both versions call the lack of one "default". */
export const namedVariant = (variant: string | undefined) => (variant === "default" ? undefined : variant);

import type { MessageContent, Part } from "@/lib/contracts/transcript";
import { facetToken, toIndexed } from "./tokens";

function valuesIn(value: unknown): string[] {
  if (typeof value === "object" && value !== null) return Object.values(value).flatMap(valuesIn);
  return typeof value === "string" ? [value] : [];
}

/** What can be found in a part. */
export function textsOf(part: Part): string[] {
  if (part.type === "file") return [part.name];
  if (part.type !== "tool") return [part.text];
  // An edit's diff only repeats its arguments.
  return [...valuesIn(part.input), part.output, part.error ?? ""];
}

export function indexMessage(
  { parts, error, model, agent }: MessageContent,
  sessionId: string,
): string | undefined {
  const texts = [...parts.flatMap(textsOf), error ?? ""].filter(Boolean);
  if (texts.length === 0) return undefined;
  const tools = parts.flatMap((part) => (part.type === "tool" ? facetToken("tool", part.name) : []));
  return toIndexed(texts, [
    facetToken("session", sessionId),
    ...(model ? [facetToken("model", model)] : []),
    ...(agent ? [facetToken("agent", agent)] : []),
    ...tools,
  ]);
}

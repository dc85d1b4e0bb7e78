import type { Hit } from "@/lib/contracts/search";
import type { MessageContent } from "@/lib/contracts/transcript";
import type { Term } from "./parse-query";
import { textsOf } from "./texts";
import { isUnspaced, normalised } from "./tokens";

const before = 50;
const length = 200;

function patternOf({ text, isPrefix, tokens }: Term): string {
  const words = normalised(text).match(/[\p{L}\p{N}\p{M}]+/gu) ?? [];
  const rest = isPrefix && !isUnspaced(tokens.at(-1) ?? "") ? String.raw`[\p{L}\p{N}]{0,40}` : "";
  return words.map(RegExp.escape).join(String.raw`[^\p{L}\p{N}]{0,20}`) + rest;
}

export function createSnipper(terms: Term[]) {
  const any = terms.map(patternOf).join("|");
  // As a word of its own where there is one, so that “cat” does not show “concatenate”.
  const patterns = [new RegExp(`(?<![a-z\\d])(?:${any})(?![a-z\\d])`, "giu"), new RegExp(any, "giu")];

  function snip(text: string, start: number, pattern: RegExp): Pick<Hit, "snippet" | "highlights"> {
    const from = Math.max(0, start - before);
    const piece = text
      .slice(from, from + length)
      .replace(/\s+/g, " ")
      .trim()
      .toWellFormed();
    const snippet = (from > 0 ? "…" : "") + piece + (from + length < text.length ? "…" : "");
    return {
      snippet,
      highlights: [...snippet.matchAll(pattern)].map(({ index, 0: found }) => [index, index + found.length]),
    };
  }

  /** From the first of these texts that holds a term. */
  function snipFirst(candidates: { where: string; text: string; partId?: string }[]) {
    const texts = candidates.map((each) => ({ ...each, text: normalised(each.text) }));
    for (const pattern of patterns)
      for (const { text, ...place } of texts) {
        const start = text.search(pattern);
        if (start >= 0) return { ...place, ...snip(text, start, pattern) };
      }
    const { text = "", where = "answer", partId } = texts.find((each) => each.text) ?? {};
    return { where, partId, ...snip(text, 0, patterns[1] as RegExp) };
  }

  return {
    title: (text: string) => snipFirst([{ where: "title", text }]),
    message: ({ role, parts, error = "" }: MessageContent) =>
      snipFirst([
        ...parts.flatMap((part) => {
          const where =
            part.type === "tool"
              ? part.name
              : part.type === "text"
                ? role === "user"
                  ? "prompt"
                  : "answer"
                : part.type;
          return textsOf(part).map((text) => ({ where, text, partId: part.id }));
        }),
        { where: "error", text: error },
      ]),
  };
}

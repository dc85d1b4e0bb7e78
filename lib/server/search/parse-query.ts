import { isUnspaced, tokensOf } from "./tokens";

/** Tokens that must follow each other. */
export interface Phrase {
  tokens: string[];
  /** The last token may go on. */
  isPrefix: boolean;
}

export interface Term extends Phrase {
  /** As it was typed. */
  text: string;
}

const maxTerms = 16;
const maxTokens = 64;

function toTerm(text: string, wantsPrefix: boolean): Term | undefined {
  const tokens = tokensOf(text).slice(0, maxTokens);
  const last = tokens.at(-1);
  if (!last) return undefined;
  // One letter would match most of the index.
  if (!isUnspaced(last)) return { tokens, text, isPrefix: wantsPrefix && last.length > 1 };
  // In the text, the run may go on. Its last pair says all there is, and a lone character begins a pair.
  const before = tokens.at(-2) ?? "";
  const endsInPair = [...before].length === 2 && isUnspaced(before) && before.endsWith(last);
  return endsInPair
    ? { tokens: tokens.slice(0, -1), text, isPrefix: false }
    : { tokens, text, isPrefix: true };
}

/** Any text is a query: what is no word is left out, and a path or an identifier is the phrase of its words. */
export function parseQuery(query: string, completesLast = false): Term[] {
  const pieces = [...query.matchAll(/["“”「]([^"“”」]*)["“”」]?(\*)?|([^\s"“”「]+)/g)].slice(0, maxTerms);
  return pieces.flatMap(([, phrase, star, word], index) => {
    const wantsPrefix =
      Boolean(star) ||
      Boolean(word && (word.endsWith("*") || (completesLast && index === pieces.length - 1)));
    return toTerm(phrase ?? word ?? "", wantsPrefix) ?? [];
  });
}

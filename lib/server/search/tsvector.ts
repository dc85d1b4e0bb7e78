import type { Phrase } from "./parse-query";
import { apart, splitTokens } from "./tokens";

// PostgreSQL keeps only so many positions of a word, none past a certain one, and a megabyte in all.
// A text that needs more has its phrases found by their pairs of words instead.
const maxPositionsOfWord = 255;
const maxPosition = 16_382;
const maxVectorBytes = 900_000;

const clipped = (token: string) => (token.length > 100 ? token.slice(0, 100).toWellFormed() : token);
const pairsOf = (tokens: string[]) => tokens.slice(1).map((token, index) => `${tokens[index]} ${token}`);

function withPositions(tokens: string[]): string | undefined {
  if (tokens.length > maxPosition) return undefined;
  const positions = new Map<string, number[]>();
  let position = 0;
  for (const token of tokens) {
    position++;
    if (token === apart) continue;
    if (positions.getOrInsertComputed(token, () => []).push(position) > maxPositionsOfWord) return undefined;
  }
  let vector = "";
  for (const [token, places] of positions) vector += `'${token}':${places} `;
  return Buffer.byteLength(vector) < maxVectorBytes ? vector : undefined;
}

function withPairs(tokens: string[]): string {
  let bytes = 0;
  const lexemes = new Set([...tokens, ...pairsOf(tokens).filter((pair) => !pair.includes(apart))]);
  const fitting = [...lexemes].filter((lexeme) => {
    bytes += Buffer.byteLength(lexeme);
    return bytes < maxVectorBytes;
  });
  return `'${fitting.join("' '")}'`;
}

export function toTsvector(indexed: string): string {
  const tokens = splitTokens(indexed).map(clipped);
  return withPositions(tokens) ?? withPairs(tokens);
}

/** `words` is what the index can answer, and `exact` also asks for their order. */
export function toTsqueries(phrases: Phrase[]) {
  const forms = phrases.map(({ tokens, isPrefix }) => {
    const chain = (lexemes: string[], operator: string) =>
      `'${lexemes.join(`' ${operator} '`)}'${isPrefix ? ":*" : ""}`;
    const lexemes = tokens.map(clipped);
    const words = chain(lexemes, "&");
    const inOrder = `(${chain(lexemes, "<->")} | ${chain(pairsOf(lexemes), "&")})`;
    return { words, exact: lexemes.length > 1 ? inOrder : words };
  });
  return {
    words: forms.map(({ words }) => words).join(" & "),
    exact: forms.map(({ exact }) => exact).join(" & "),
  };
}

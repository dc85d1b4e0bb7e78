import { hash } from "node:crypto";
import { withoutTerminalCodes } from "@/lib/contracts/format";

// No database's own tokeniser finds a Chinese or Japanese word inside a sentence, so text is prepared here.
// What comes out is split at anything in ASCII that is no letter or digit, as SQLite's `ascii` tokeniser does.

const unspaced = String.raw`\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}\p{Script=Thai}ー`;
const unspacedRun = new RegExp(`[${unspaced}]+`, "gu");
export const isUnspaced = (token: string) => new RegExp(`^[${unspaced}]`, "u").test(token);

/** Each character with the next, so the last stands alone. A word of any length is then a phrase of its pairs. */
const toPairs = (run: string) =>
  ` ${[...run].map((character, index, all) => character + (all[index + 1] ?? "")).join(" ")} `;

const foldBeyondAscii = (run: string) =>
  run
    .toLowerCase()
    .replace(/[^\p{L}\p{N}\p{M}]|\p{Variation_Selector}/gu, " ")
    .replace(unspacedRun, toPairs);

export const normalised = (text: string) => withoutTerminalCodes(text.normalize("NFKC"));

/** Text in ASCII, which is most of it, passes through untouched. */
const prepare = (text: string) => normalised(text).replace(/[\u0080-\uffff]+/g, foldBeyondAscii);

export const splitTokens = (prepared: string): string[] =>
  prepared.toLowerCase().match(/[a-z\d\u0080-\uffff]+/g) ?? [];

export const tokensOf = (text: string) => splitTokens(prepare(text));

/** No text yields a token with this sign. Alone, it keeps a phrase from spanning two texts. */
export const apart = "§";

export type Facet = "session" | "model" | "agent" | "tool";

/** A filter as a token, so that the index applies it. */
export const facetToken = (facet: Facet, value: string) =>
  apart + hash("sha1", `${facet} ${value}`).slice(0, 12);

const maxIndexedLength = 1_000_000;

/** The later humps of each `camelCase` word are added, so that it is found by them too. */
export function toIndexed(texts: string[], facets: string[]): string {
  const prepared = texts.map((text) => prepare(text.slice(0, maxIndexedLength))).join(` ${apart} `);
  const humps = new Set(prepared.match(/(?<=[a-z\d])[A-Z][a-z]+/g));
  return [facets.join(" "), prepared, ...humps].join(` ${apart} `);
}

import { visit } from "jsonc-parser";
import type { Masker } from "./masker";
import { cutAtSpans } from "./spans";

const secretName = /(secret|token|passw(or)?d|credentials?|authorization|cookie|key)$/i;
const secretMaps = ["environment", "env", "headers"];
const onlyReference = /^(Bearer )?\{(env|file):[^}]+\}$/;
const secretInValue = /(?<=[?&-][\w-]{0,30}(?:secret|token|password|key)=)(?!\{(?:env|file):)[^&\s"\\]+/gi;

/** Tells by where a value stands in an `opencode.json`, so that a short or plain one is found too. */
function findSpans(text: string): [number, number][] {
  const spans: [number, number][] = [];
  let previous = "";
  visit(text, {
    onLiteralValue(value, offset, length, _line, _column, pathOf) {
      if (typeof value !== "string" || value === "") return;
      const path = pathOf().map(String);
      const [key = "", holder = ""] = path.toReversed();
      const followsFlag =
        /^\d+$/.test(key) &&
        /^-[\w-]+$/.test(previous) &&
        (secretName.test(previous) || /^(-H|--header)$/.test(previous));
      const isSecret =
        !path.includes("permission") && (secretName.test(key) || secretMaps.includes(holder) || followsFlag);
      if (isSecret && !onlyReference.test(value)) spans.push([offset + 1, offset + length - 1]);
      for (const { 0: found, index } of text.slice(offset, offset + length).matchAll(secretInValue))
        spans.push([offset + index, offset + index + found.length]);
      previous = value;
    },
  });
  return spans;
}

/** The masker for a file of this name. */
export function maskerFor(masker: Masker, path: string): Masker {
  if (!/\.jsonc?$/.test(path)) return masker;
  function split(text: string): string[] {
    const spans = findSpans(text);
    let offset = 0;
    for (const [index, { length }] of masker.split(text).entries()) {
      if (index % 2 === 1) spans.push([offset, offset + length]);
      offset += length;
    }
    return cutAtSpans(text, spans);
  }
  return { ...masker, split };
}

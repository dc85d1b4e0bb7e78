import { visit } from "jsonc-parser";
import { isNestedTooDeeply } from "@/lib/contracts/definitions/config-depth";
import type { Masker } from "./masker";
import { cutAtSpans } from "./spans";

type Span = [number, number];

const secretWord =
  "(?:secret|token|passw(?:or)?d|credentials?|authorization|cookie|key|(?<=[_-])(?:pass|pat))";
const secretName = new RegExp(`${secretWord}$`, "i");
const secretMaps = ["environment", "env", "headers"];
const onlyReference = /^(Bearer )?\{(env|file):[^}]+\}$/;

// In each, group 1 is the secret.
const quote = String.raw`(?:\\?["'])?`;
const word = String.raw`(?:Bearer )?(?!Bearer |\{(?:env|file):|\$|(?:allow|ask|deny)\b)([^\s"'\\&;]+)`;
const inCommand = [
  new RegExp(`${secretWord}${quote} ?[=:] ?${quote}${word}`, "dgi"),
  new RegExp(`-${secretWord}(?: |", ?")${word}`, "dgi"),
  new RegExp(String.raw`\b[A-Z][A-Z\d_]*=${word}`, "dg"),
];
const quotedValue = String.raw`["']?\s{0,9}[:=]?\s{0,9}(?<=[\s:=])["'](?!(?:Bearer )?\{(?:env|file):|(?:allow|ask|deny)["'])([^"'\r\n]+)["']`;
const inUnparsed = [
  new RegExp(secretWord + quotedValue, "dgi"),
  new RegExp(String.raw`["'][A-Z][A-Z\d_]*${quotedValue}`, "dg"),
];
const inAddress = [
  /:\/\/(?!\{(?:env|file):)([^/]+)@/dg,
  new RegExp(String.raw`[?&][\w-]{0,30}(?:${secretWord}|auth|sig)=${word}`, "dgi"),
  /[/=](?=[\w-]*\d)([\w-]{20,})/dg,
];

const findAll = (patterns: RegExp[], text: string, offset = 0) =>
  patterns.flatMap((pattern) =>
    [...text.matchAll(pattern)].map(({ indices }): Span => {
      const [start, end] = indices?.[1] ?? [0, 0];
      return [offset + start, offset + end];
    }),
  );
const findInAddresses = (text: string) =>
  [...text.matchAll(/:\/\/[^\s"\\]+/g)].flatMap(({ 0: address, index }) =>
    findAll(inAddress, address, index),
  );

export const hasSecretAddress = (text: string) => findInAddresses(text).length > 0;

/** Tells by where a value stands in an `opencode.json`, so that a short or plain one is found too. */
function findSpans(text: string): Span[] {
  const spans = findInAddresses(text);
  const search = (patterns: RegExp[], offset: number, length: number) => {
    for (const span of findAll(patterns, text.slice(offset, offset + length), offset)) spans.push(span);
  };
  let previous = "";
  let isBroken = isNestedTooDeeply(text);
  visit(
    isBroken ? "" : text.replace(/^\uFEFF/, " "),
    {
      onError() {
        isBroken = true;
      },
      // An old key is often commented out.
      onComment: (offset, length) => search([...inUnparsed, ...inCommand], offset, length),
      onLiteralValue(value, offset, length, _line, _column, pathOf) {
        if (typeof value !== "string" || value === "") return;
        const path = pathOf().map(String);
        const [key = "", holder = ""] = path.toReversed();
        const followsFlag =
          /^\d+$/.test(key) &&
          /^-[\w-]+$/.test(previous) &&
          (secretName.test(previous) || /^(-H|--header)$/.test(previous));
        const isSecret =
          !path.includes("permission") &&
          (secretName.test(key) || secretMaps.includes(holder) || followsFlag);
        if (isSecret && !onlyReference.test(value)) spans.push([offset + 1, offset + length - 1]);
        if (/^(command|args)$/.test(holder)) search(inCommand, offset, length);
        previous = value;
      },
    },
    { allowTrailingComma: true },
  );
  // After a mistake the parser may lose its place, and a broken file is the one that people open.
  if (isBroken) search(inUnparsed, 0, text.length);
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

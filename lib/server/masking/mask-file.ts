import { AppError } from "@/lib/contracts/errors";
import { anyPlaceholder, filePlaceholder } from "@/lib/contracts/mask";
import type { Masker } from "./masker";

interface Line {
  shown: string;
  real: string;
}

const placeholderOf = (masker: Masker, secret: string) =>
  filePlaceholder(masker.fingerprint(secret).replace(/\W/g, "").slice(0, 6));

/** A secret of several lines is shown within one. */
function maskLines(masker: Masker, text: string): Line[] {
  const lines: Line[] = [{ shown: "", real: "" }];
  for (const [index, piece] of masker.split(text).entries()) {
    const isSecret = index % 2 === 1;
    for (const [place, part] of (isSecret ? [piece] : piece.split("\n")).entries()) {
      if (place > 0) lines.push({ shown: "", real: "" });
      const line = lines.at(-1) as Line;
      line.shown += isSecret ? placeholderOf(masker, part) : part;
      line.real += part;
    }
  }
  return lines;
}

export const maskFile = (masker: Masker, text: string) =>
  maskLines(masker, text)
    .map(({ shown }) => shown)
    .join("\n");

const countPlaceholders = (text: string) => text.split(anyPlaceholder).length - 1;

export function refusePlaceholders(original: string, edited: string): void {
  if (countPlaceholders(edited) <= countPlaceholders(original)) return;
  const known = new Set(original.split("\n"));
  const line = edited.split("\n").findIndex((each) => countPlaceholders(each) > 0 && !known.has(each)) + 1;
  throw new AppError(
    "invalid",
    `${line ? `Line ${line}` : "A line"} would write the mask in place of a secret. Leave that line as it was, or type the real value.`,
  );
}

/** Puts the secrets of `original` back into an edited copy of its masked text, on each line that was left as it was. */
export function unmaskFile(masker: Masker, original: string, edited: string): string {
  const realByShown = new Map(maskLines(masker, original).map(({ shown, real }) => [shown, real]));
  return edited
    .split("\n")
    .map((line) => realByShown.get(line) ?? line)
    .join("\n");
}

/** In JSON a line changes with its neighbours, so there each mask is put back by itself, if it stays one. */
export function unmaskConfig(masker: Masker, original: string, edited: string): string {
  const secrets = masker.split(original).filter((_, index) => index % 2 === 1);
  const byPlaceholder = new Map(secrets.map((secret) => [placeholderOf(masker, secret), secret]));
  const text = edited.replace(/⟦masked \w+⟧/g, (found) => byPlaceholder.get(found) ?? found);
  const shown = maskFile(masker, text);
  const count = (within: string, mask: string) => within.split(mask).length;
  if ([...byPlaceholder.keys()].every((mask) => count(shown, mask) >= count(edited, mask))) return text;
  throw new AppError(
    "invalid",
    "A masked value has been added to, or moved to where it would show. Leave it as it was, or type the whole value.",
  );
}

import { AppError } from "@/lib/contracts/errors";
import { anyPlaceholder, filePlaceholder } from "@/lib/contracts/mask";
import type { Masker } from "./masker";

interface Line {
  shown: string;
  real: string;
}

/** A secret of several lines is shown within one. */
function maskLines(masker: Masker, text: string): Line[] {
  const lines: Line[] = [{ shown: "", real: "" }];
  for (const [index, piece] of masker.split(text).entries()) {
    const isSecret = index % 2 === 1;
    for (const [place, part] of (isSecret ? [piece] : piece.split("\n")).entries()) {
      if (place > 0) lines.push({ shown: "", real: "" });
      const line = lines.at(-1) as Line;
      line.shown += isSecret
        ? filePlaceholder(masker.fingerprint(part).replace(/\W/g, "").slice(0, 6))
        : part;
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

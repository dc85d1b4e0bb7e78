import { AppError } from "@/lib/contracts/errors";
import { filePlaceholder, placeholder } from "@/lib/contracts/mask";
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
      line.shown += isSecret ? filePlaceholder : part;
      line.real += part;
    }
  }
  return lines;
}

export const maskFile = (masker: Masker, text: string) =>
  maskLines(masker, text)
    .map(({ shown }) => shown)
    .join("\n");

const countPlaceholders = (text: string) =>
  text.split(filePlaceholder).length + text.split(placeholder).length - 2;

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
  const realByShown = new Map<string, string[]>();
  for (const { shown, real } of maskLines(masker, original))
    if (shown !== real) realByShown.set(shown, [...(realByShown.get(shown) ?? []), real]);

  const lines = edited.split("\n");
  for (const [shown, reals] of realByShown) {
    const places = lines.flatMap((line, index) => (line === shown ? index : []));
    // Of two lines that look alike but differ, there is no telling which one was kept.
    if (places.length !== reals.length && new Set(reals).size > 1) continue;
    for (const [order, index] of places.entries()) lines[index] = reals[order] ?? (reals[0] as string);
  }
  return lines.join("\n");
}

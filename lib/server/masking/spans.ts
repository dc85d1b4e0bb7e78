import { placeholder } from "@/lib/contracts/mask";

type Spans = (readonly [start: number, end: number])[];

/** The text cut at the spans, which are the pieces with an odd index. Those that overlap become one. */
export function cutAtSpans(text: string, spans: Spans): string[] {
  const pieces: string[] = [];
  let copied = 0;
  for (const [start, end] of spans.sort((a, b) => a[0] - b[0])) {
    if (start >= copied) pieces.push(text.slice(copied, start), text.slice(start, end));
    else pieces[pieces.length - 1] += text.slice(copied, end);
    copied = Math.max(copied, end);
  }
  return [...pieces, text.slice(copied)];
}

export const replaceSpans = (text: string, spans: Spans) =>
  cutAtSpans(text, spans)
    .map((piece, index) => (index % 2 ? placeholder : piece))
    .join("");

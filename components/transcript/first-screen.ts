import type { Message } from "@/lib/contracts/transcript";

// Parsing markdown takes time by the square of its marks, and the server must not be held up by that.
const maxMarks = 1500;
const marksPerPart = 10;

const proseOf = ({ parts }: Message) => parts.map((part) => (part.type === "text" ? part.text : "")).join("");
const leastHeight = (message: Message) =>
  (message.role === "user" ? 50 : 0) + message.parts.length * 28 + proseOf(message).length / 6;
const marksIn = (message: Message) =>
  message.parts.length * marksPerPart + (proseOf(message).match(/[*_~[\]\n]/g)?.length ?? 0);

/** The indexes of enough rows to fill a screen at one end, or none if they are too hard to render. */
export function firstScreen(rows: { message: Message }[], end: "top" | "bottom", screenPx: number): number[] {
  const indexes: number[] = [];
  let [height, marks] = [0, 0];
  const entries = [...rows.entries()];
  for (const [index, { message }] of end === "top" ? entries : entries.reverse()) {
    if (height >= screenPx) break;
    height += leastHeight(message);
    marks += marksIn(message);
    if (marks > maxMarks) return [];
    indexes.push(index);
  }
  return indexes;
}

export interface Piece {
  kind: "text" | "file" | "shell";
  text: string;
}

const argumentPattern = /\[Image\s+\d+\]|"[^"]*"|'[^']*'|[^\s"']+/gi;
const slotPattern = /\$(ARGUMENTS|[1-9]\d*)/g;
// opencode's own two, which it applies in this order.
const shellPattern = /!`([^`]+)`/;
const filePattern = /(?<![\w`])@(?=[^\s`,])(\.?[^\s`,.]*(?:\.[^\s`,.]+)*)/;

export const slotsIn = (template: string) => [...template.matchAll(slotPattern)].map(([, slot]) => slot);

/** The highest number takes all remaining arguments, and a template without slots gets them at its end. */
export function fillArguments(template: string, typed: string): string {
  const words = (typed.match(argumentPattern) ?? []).map((word) => word.replace(/^["']|["']$/g, ""));
  const slots = slotsIn(template);
  const highest = slots.reduce((most, slot) => Math.max(most, Number(slot) || 0), 0);
  const filled = template.trim().replace(slotPattern, (_, slot: string) => {
    if (slot === "ARGUMENTS") return typed;
    return words.slice(Number(slot) - 1, Number(slot) === highest ? undefined : Number(slot)).join(" ");
  });
  return (slots.length === 0 ? `${filled}\n\n${typed}` : filled).trim();
}

/** The prompt that a command sends, with what opencode would attach or run set apart. Nothing is run here. */
export function expandCommand(template: string, typed: string): Piece[] {
  const splitFiles = (prose: string) =>
    prose.split(filePattern).map((text, index): Piece => ({ kind: index % 2 ? "file" : "text", text }));
  return fillArguments(template, typed)
    .split(shellPattern)
    .flatMap((text, index) => (index % 2 ? [{ kind: "shell", text }] : splitFiles(text)));
}

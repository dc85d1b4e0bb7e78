export interface DiffLine {
  kind: "file" | "hunk" | "added" | "removed" | "same";
  text: string;
  /** In the old file for a removed line, and otherwise in the new one. */
  number?: number;
  /** Of an unchanged line, in the old file. */
  oldNumber?: number;
}

const kinds: Record<string, DiffLine["kind"]> = { "+": "added", "-": "removed" };

/**
 * Reads a unified diff, also one cut short. Inside a hunk every line is content, whatever it looks like,
 * so a changed line can never pass for a header and drop out of view.
 */
export function parseDiff(diff: string): DiffLine[] {
  const lines: DiffLine[] = [];
  const next = { old: 0, new: 0 };
  const left = { old: 0, new: 0 };
  let oldName = "";

  for (const text of diff.replace(/\n$/, "").split("\n")) {
    const hunk = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/.exec(text);
    if (text.startsWith("\\")) continue;
    if (left.old <= 0 && left.new <= 0) {
      if (hunk) {
        Object.assign(next, { old: Number(hunk[1]), new: Number(hunk[3]) });
        Object.assign(left, { old: Number(hunk[2] ?? 1), new: Number(hunk[4] ?? 1) });
        lines.push({ kind: "hunk", text });
        continue;
      }
      if (text.startsWith("--- ")) oldName = text.slice(4);
      if (text.startsWith("+++ "))
        lines.push({
          kind: "file",
          text: (text.startsWith("+++ /dev/null") ? oldName : text.slice(4)).trim(),
        });
      if (/^(--- |\+\+\+ |Index: |index |diff |={10}|$)/.test(text)) continue;
    }
    const kind = kinds[text.charAt(0)] ?? "same";
    lines.push({
      kind,
      text,
      number: kind === "removed" ? next.old : next.new,
      ...(kind === "same" && { oldNumber: next.old }),
    });
    for (const side of kind === "same"
      ? (["old", "new"] as const)
      : ([kind === "added" ? "new" : "old"] as const)) {
      next[side]++;
      left[side]--;
    }
  }
  return lines;
}

// 1.x writes files only by applying a git patch. Each of these names the whole old text, so it
// fails if the file has changed meanwhile.

const named = (side: string, path: string) => `"${side}${path.replace(/["\\]/g, "\\$&")}"`;
const header = (from: string, to: string) => `diff --git ${named("a/", from)} ${named("b/", to)}\n`;

function sideOf(sign: "-" | "+", text = "") {
  const lines = text === "" ? [] : text.split(/(?<=\n)/);
  const ending = text === "" || text.endsWith("\n") ? "" : "\n\\ No newline at end of file\n";
  return {
    range: `${sign}${Math.min(lines.length, 1)},${lines.length}`,
    lines: lines.map((line) => sign + line).join("") + ending,
  };
}

/** Without `before` it creates the file, and without `after` it deletes it. */
export function replacingPatch(path: string, before: string | undefined, after: string | undefined): string {
  const mode =
    before === undefined ? "new file mode 100644\n" : after === undefined ? "deleted file mode 100644\n" : "";
  if (!before && !after) return header(path, path) + mode;
  const [old, next] = [sideOf("-", before), sideOf("+", after)];
  const from = before === undefined ? "/dev/null" : named("a/", path);
  const to = after === undefined ? "/dev/null" : named("b/", path);
  return `${header(path, path)}${mode}--- ${from}\n+++ ${to}\n@@ ${old.range} ${next.range} @@\n${old.lines}${next.lines}`;
}

export const renamingPatch = (from: string, to: string) =>
  `${header(from, to)}similarity index 100%\nrename from ${named("", from)}\nrename to ${named("", to)}\n`;

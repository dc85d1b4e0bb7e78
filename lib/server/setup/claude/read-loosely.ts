import { bodyOf, type Fields, findLayout, parseFrontmatter } from "@/lib/contracts/definitions/frontmatter";
import { AppError } from "@/lib/contracts/errors";

const unquoted = (value: string) => value.trim().replace(/^(["'])(.*)\1$/s, "$2");

const toolsKey = /^["']?[\w-]*tools["']?\s*:/i;

/** Each key with its lines, as text or as a list. */
function readLines(source: string): Fields {
  const entries = source.split(/^(?=["']?[\w-]+["']? *:)/m).map((block): [string, unknown] => {
    const [, key = "", rest = block] = /^["']?([\w-]+)["']? *:([\s\S]*)$/.exec(block) ?? [];
    // Elsewhere a comment's words would be taken for tools.
    const [first = "", ...more] = (key === "description" ? rest : rest.replace(/[ \t]#.*/g, "")).split("\n");
    const lines = more.map((line) => line.trim()).filter((line) => line && !line.startsWith("#"));
    if ([key ? "" : first.trim(), ...lines].some((line) => toolsKey.test(line)))
      throw new AppError("invalid", "Its “tools” line is indented, so its limits are not clear.");
    if (!first.trim() && lines.length > 0 && lines.every((line) => line.startsWith("- ")))
      return [key, lines.map((line) => unquoted(line.slice(2)))];
    return [key, unquoted([first.replace(/^\s*[|>][+-]?\s*$/, ""), ...lines].join(" "))];
  });
  const keys = entries.map(([key]) => key).filter(Boolean);
  const twice = keys.find((key, index) => keys.indexOf(key) !== index && /tools/i.test(key));
  if (twice) throw new AppError("invalid", `It has “${twice}” twice, so its limits are not clear.`);
  return Object.fromEntries(entries.filter(([key]) => key));
}

/** Claude Code takes frontmatter that is not YAML, such as a description with colons in it. */
export function readLoosely(whole: string): { fields: Fields; body: string } {
  const text = whole.replace(/\r\n?/g, "\n").replace(/^\s*(<!--[\s\S]*?-->\s*)?(?=---)/, "");
  const layout = findLayout(text);
  const { fields, failure } = parseFrontmatter(text);
  if (failure?.isUnchecked) throw new AppError("invalid", failure.cause);
  if (layout && !layout.isClosed) throw new AppError("invalid", "Its frontmatter has no closing ---.");
  return { fields: fields ?? readLines(text.slice(layout?.start, layout?.end)), body: bodyOf(text).trim() };
}

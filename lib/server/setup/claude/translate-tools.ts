import { toPermission } from "@/lib/contracts/definitions/edit-fields";
import { toolsWithoutPatterns } from "@/lib/contracts/definitions/field-schemas";
import { asText, type Fields } from "@/lib/contracts/definitions/frontmatter";
import type { Dialect } from "@/lib/contracts/dialect";
import { AppError } from "@/lib/contracts/errors";
import { findDecidingRule, matchesPattern, type Rule } from "@/lib/contracts/rules";
import { toolPrefixOf } from "../inventory";
import { tailOf } from "../tighten";

export interface Surroundings {
  /** Those that all of the project's agents have. */
  rules: Rule[];
  dialect: Dialect;
  mcpServers: string[];
}

const toolNames = new Map(
  Object.entries({
    read: ["Read", "NotebookRead"],
    grep: ["Grep"],
    glob: ["Glob", "LS"],
    bash: ["Bash", "BashOutput", "KillShell", "KillBash"],
    edit: ["Edit", "Write", "MultiEdit", "NotebookEdit"],
    webfetch: ["WebFetch"],
    websearch: ["WebSearch"],
    todowrite: ["TodoWrite"],
    skill: ["Skill"],
    task: ["Task", "Agent"],
    question: ["AskUserQuestion"],
  }).flatMap(([tool, names]) => names.map((name) => [name.toLowerCase(), tool] as const)),
);
// Each is compared with all the others.
const maxPatterns = 500;
// They only manage a command that Bash has started.
const grantNothing = /^(bashoutput|kill(shell|bash))$/;

// A name with its brackets, or a star that stands alone.
const entryShape = /[\w.-][\w*.-]*( ?\((?:[^()]|\([^()]*\))*\))?|(?<=^|[,[] ?)["']?\*["']?(?= ?(?:[,\]]|$))/g;

/** From a list, or from a text whose commas may stand inside brackets. */
function entriesOf(value: unknown): string[] {
  const text = asText(value);
  if (/[()]/.test(text.replace(entryShape, "")))
    throw new AppError(
      "invalid",
      "The brackets in its list of tools do not match, so its limits are not clear.",
    );
  return (text.match(entryShape) ?? []).map((entry) => entry.replace(/^["']\*["']$/, "*"));
}

function actionsOf(name: string, { mcpServers }: Surroundings): string[] {
  const [, server, tool = "*"] = /^mcp__(.+?)(?:__(.+))?$/.exec(name) ?? [];
  // A pattern for all of them would also match opencode's own `external_directory`.
  if (server) return (server === "*" ? mcpServers : [server]).map((each) => toolPrefixOf(each) + tool);
  return name === "*" ? ["*"] : [toolNames.get(name.toLowerCase()) ?? []].flat();
}

function patternsOf(action: string, written: string | undefined): string[] {
  const parts = action === "task" ? (written ?? "*").split(",") : [written ?? "*"];
  return parts.map(
    (part) =>
      part
        .trim()
        .replace(/:\*$/, " *")
        .replace(/^\.?\/(?!\/)|^\/(?=\/)/, (start) => (action === "bash" ? start : ""))
        .replace(/\*\*\/?\*?/g, "*") || "*",
  );
}

function parse(value: unknown, surroundings: Surroundings, notes: string[]) {
  const parsed = entriesOf(value).flatMap((entry) => {
    const [, name = "", written] = /^([^( ]+) ?(?:\((.*)\))?$/s.exec(entry) ?? [];
    if (grantNothing.test(name.toLowerCase())) return [];
    const actions = actionsOf(name, surroundings);
    if (actions.length === 0) notes.push(`${entry} has no equivalent.`);
    return actions.flatMap((action) => patternsOf(action, written).map((pattern) => ({ action, pattern })));
  });
  if (parsed.length > maxPatterns) throw new AppError("invalid", `It lists more than ${maxPatterns} tools.`);
  return parsed;
}

/**
 * In Claude Code a listed tool is merely there, and still asks. An agent's `allow` would outrank the project's
 * rules, so a listed tool gets those instead.
 */
function grant(
  { action, pattern }: Pick<Rule, "action" | "pattern">,
  { rules, dialect }: Surroundings,
): Rule[] {
  const own = tailOf(rules, action, dialect);
  const effect = findDecidingRule(own, action, pattern)?.effect ?? "ask";
  if (toolsWithoutPatterns.includes(action))
    return [{ action, pattern: "*", effect: pattern === "*" || effect === "deny" ? effect : "ask" }];
  if (action.includes("*"))
    return heeding(
      { action, pattern, effect },
      "action",
      rules.filter((rule) => !matchesPattern(rule.action, action)),
    );
  return pattern === "*" ? own : heeding({ action, pattern, effect }, "pattern", own.slice(1));
}

/** False only if nothing can match both. */
function mayOverlap(...patterns: [string, string]): boolean {
  const [a = "", b = ""] = patterns.map((pattern) => pattern.split(/[*?]/)[0]);
  return a.startsWith(b) || b.startsWith(a);
}

/** A rule, and after it the stricter ones that it would hide. An `ask` that reaches beyond it would open more, so it asks itself. */
function heeding(rule: Rule, field: "action" | "pattern", others: Rule[]): Rule[] {
  const hidden = others.filter((other) => other.effect !== "allow" && mayOverlap(rule[field], other[field]));
  const restated = hidden.filter(
    (other) => other.effect === "deny" || matchesPattern(rule[field], other[field]),
  );
  return [
    rule.effect === "allow" && restated.length < hidden.length ? { ...rule, effect: "ask" } : rule,
    ...restated,
  ];
}

/** An agent's `permission`, or undefined if it has no limits. */
export function translateTools(
  fields: Fields,
  surroundings: Surroundings,
  notes: string[],
): Fields | undefined {
  const listed = fields.tools ?? fields.allowedTools ?? fields["allowed-tools"];
  if (listed !== undefined && fields.tools === undefined)
    notes.push("Claude Code ignores its list of allowed tools; here that is its limit.");
  const allowed = parse(listed, surroundings, notes);
  const isLimited = listed !== undefined && listed !== "" && !allowed.some(({ action }) => action === "*");
  const denied = parse(fields.disallowedTools ?? fields["disallowed-tools"], surroundings, notes);
  if (fields.permissionMode === "plan")
    denied.push({ action: "edit", pattern: "*" }, { action: "bash", pattern: "*" });

  const writes = entriesOf(listed).filter((entry) => /^(Edit|Write)\b/.test(entry));
  if (isLimited && writes.length === 1)
    notes.push("opencode has one permission for Edit and Write, so it can do both.");
  // One for a whole tool makes those for parts of it idle.
  const isWhole = (action: string) => allowed.some((each) => each.action === action && each.pattern === "*");
  const granted = isLimited
    ? allowed
        .filter(({ action, pattern }) => pattern === "*" || !isWhole(action))
        .flatMap((each) => grant(each, surroundings))
    : [];
  const denials = denied.map(
    ({ action, pattern }): Rule => ({
      action,
      pattern: toolsWithoutPatterns.includes(action) ? "*" : pattern,
      effect: "deny",
    }),
  );
  const rules: Rule[] = [
    ...(isLimited ? [{ action: "*", pattern: "*", effect: "deny" } as const] : []),
    ...granted,
    ...denials,
  ];

  // A map keeps a key where it first came, so all that a later rule overrules is left out.
  const standing = rules.filter(
    (rule, index) =>
      !rules
        .slice(index + 1)
        .some(
          (later) => matchesPattern(later.action, rule.action) && [rule.pattern, "*"].includes(later.pattern),
        ),
  );
  return standing.length > 0 ? toPermission(standing) : undefined;
}

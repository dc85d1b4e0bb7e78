import { isDeepStrictEqual } from "node:util";
import { type KeyPath, requireConfig, setInConfig, valueAt } from "@/lib/contracts/definitions/edit-config";
import { toPermission } from "@/lib/contracts/definitions/edit-fields";
import { isFields } from "@/lib/contracts/definitions/frontmatter";
import { actionFor } from "@/lib/contracts/definitions/read-agent";
import type { Dialect } from "@/lib/contracts/dialect";
import { AppError } from "@/lib/contracts/errors";
import { findDecidingRule, matchesPattern, type Rule } from "@/lib/contracts/rules";

// The last matching rule wins, and config comes after an agent's built-in rules. So a plain `edit: ask` would
// lift the plan agent's deny, and any denial in a lower file. A preset therefore tries ways to write itself, and keeps
// the first under which the rules come out as it means them.

export interface RuleBook {
  dialect: Dialect;
  home: string;
  agents: string[];
  /** All that would apply to an agent if the config had this text. Without an agent, what all have in common. */
  rulesWith(text: string, agent?: string): Rule[];
}

/** What decides for one tool: its last rule for everything, and those after it. */
export function tailOf(rules: Rule[], tool: string, dialect: Dialect): Rule[] {
  const own = rules.filter(({ action }) => matchesPattern(action, actionFor(tool, dialect)));
  const tail = own.slice(
    Math.max(
      0,
      own.findLastIndex(({ pattern }) => pattern === "*"),
    ),
  );
  // A map holds a pattern once, and only its last rule counts.
  return tail
    .filter((rule) => rule === tail.findLast(({ pattern }) => pattern === rule.pattern))
    .map((rule) => ({ ...rule, action: tool }));
}

function withPreset(tail: Rule[], added: Rule[], dialect: Dialect): Rule[] {
  const [first] = added as [Rule];
  if (first.effect === "deny")
    return tailOf(
      [...tail, ...added].map((rule) => ({ ...rule, action: "*" })),
      first.action,
      dialect,
    );
  return tail.map((rule) => (rule.pattern === "*" && rule.effect === "allow" ? first : rule));
}

/** Tried with something that each pattern matches. */
function loosens(before: Rule[], after: Rule[]): boolean {
  const isDenied = (tail: Rule[], sample: string) =>
    findDecidingRule(tail, tail[0]?.action ?? "", sample)?.effect === "deny";
  const samples = [...before, ...after].flatMap(({ pattern }) => [
    pattern.replaceAll("*", "x"),
    pattern.replace(/ ?\*/g, ""),
  ]);
  return samples.some((sample) => isDenied(before, sample) && !isDenied(after, sample));
}

/** Ways to give one tool these rules, the least intrusive first. */
function* spellings(
  { dialect }: RuleBook,
  text: string,
  agent: string | undefined,
  rules: Rule[],
  fresh: Rule[],
): Generator<string> {
  const fields = requireConfig(text, dialect);
  const tool = rules[0]?.action ?? "";
  const [native, classic]: [KeyPath, KeyPath] = agent
    ? [
        ["agents", agent, "permissions"],
        ["agent", agent, "permission"],
      ]
    : [["permissions"], ["permission"]];
  if (
    dialect === 2 &&
    (fields.permissions ?? fields.agents) !== undefined &&
    valueAt(fields, classic) === undefined
  ) {
    const append = (list: Rule[]) =>
      list.reduce(
        (edited, { pattern: resource, effect }) =>
          setInConfig(edited, [...native, -1], { action: actionFor(tool, 2), resource, effect }),
        text,
      );
    yield* [append(fresh), append(rules)];
    return;
  }
  const whole = valueAt(fields, classic);
  const base = typeof whole === "string" ? setInConfig(text, classic, { "*": whole }) : text;
  const set = (key: string, list: Rule[]) => setInConfig(base, [...classic, key], toPermission(list)[tool]);
  if (isFields(valueAt(fields, [...classic, tool])))
    yield fresh.reduce(
      (edited, { pattern, effect }) =>
        setInConfig(edited, [...classic, tool, pattern], effect, pattern === "*" ? "first" : "last"),
      base,
    );
  else yield set(tool, fresh);
  yield set(tool, rules);
  // 1.x keeps a key at the place that it has in a lower file. Another spelling of the tool's name comes last.
  yield set(`${actionFor(tool, dialect).slice(0, -1)}?`, rules);
}

/** The config with these rules in force, and every denial that was. */
export function tighten(book: RuleBook, original: string, preset: Rule[]): string {
  const { dialect, home } = book;
  const tailWith = (text: string, tool: string, agent?: string) =>
    tailOf(book.rulesWith(text, agent), tool, dialect);
  const portable = (rules: Rule[]) =>
    rules.map((rule) => ({
      ...rule,
      pattern: rule.pattern.startsWith(`${home}/`) ? `~${rule.pattern.slice(home.length)}` : rule.pattern,
    }));
  let text = original;

  function choose(
    agent: string | undefined,
    rules: Rule[],
    fresh: Rule[],
    isRight: (candidate: string) => boolean,
  ): void {
    for (const candidate of spellings(book, text, agent, portable(rules), portable(fresh)))
      if (isRight(candidate)) {
        text = candidate;
        return;
      }
    throw new AppError(
      "conflict",
      `This preset cannot be written without changing ${agent ? `what the ${agent} agent is denied` : "other rules"}; edit the config by hand.`,
    );
  }

  for (const tool of new Set(preset.map(({ action }) => action))) {
    const added = preset.filter(({ action }) => action === tool);
    const wanted = withPreset(tailWith(original, tool), added, dialect);
    const isInForce = (candidate: string) => isDeepStrictEqual(tailWith(candidate, tool), wanted);
    if (!isInForce(text)) choose(undefined, wanted, added, isInForce);

    for (const agent of book.agents) {
      const before = tailWith(original, tool, agent);
      const keepsDenials = (candidate: string) => !loosens(before, tailWith(candidate, tool, agent));
      // 1.x allows plans by a path from this checkout to one person's home, which has no place in a shared file.
      const restated = withPreset(before, added, dialect).filter(
        ({ pattern, effect }) => effect === "deny" || !pattern.startsWith("../"),
      );
      if (!keepsDenials(text)) choose(agent, restated, restated, keepsDenials);
    }
  }
  return text;
}

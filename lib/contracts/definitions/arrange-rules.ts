import { effects, type Rule } from "../rules";
import type { Fields } from "./frontmatter";

// In 1.x's format each tool's rules stay together, so `isGrouped` moves and adds within that limit.

/** The first and last index of the run of rules for the same tool. */
function groupAround(rules: Rule[], index: number): [number, number] {
  const isOwn = ({ action }: Rule) => action === rules[index]?.action;
  return [rules.findIndex(isOwn), rules.findLastIndex(isOwn)];
}

export function moveRule(rules: Rule[], index: number, step: 1 | -1, isGrouped: boolean): Rule[] {
  const upper = Math.min(index, index + step);
  const [first, second] = [rules[upper], rules[upper + 1]];
  if (!first || !second) return rules;
  const swapsGroups = isGrouped && first.action !== second.action;
  const [start, end] = swapsGroups
    ? [groupAround(rules, upper)[0], groupAround(rules, upper + 1)[1]]
    : [upper, upper + 1];
  return rules.toSpliced(
    start,
    end - start + 1,
    ...rules.slice(upper + 1, end + 1),
    ...rules.slice(start, upper + 1),
  );
}

/** Last, where it wins. A catch-all goes before the rules that it would otherwise cancel. */
export function addRule(rules: Rule[], rule: Rule, isGrouped: boolean): Rule[] {
  const others = rules.filter(({ action, pattern }) => action !== rule.action || pattern !== rule.pattern);
  const firstOwn = others.findIndex(({ action }) => action === rule.action);
  const lastOwn = others.findLastIndex(({ action }) => action === rule.action);
  if (rule.pattern === "*" && (firstOwn >= 0 || rule.action === "*"))
    return others.toSpliced(Math.max(firstOwn, 0), 0, rule);
  return others.toSpliced(isGrouped && lastOwn >= 0 ? lastOwn + 1 : others.length, 0, rule);
}

/**
 * In 1.x's format a tool's patterns replace the plain effect that `tools` or a lower definition gave it.
 * So the first pattern for such a tool brings that effect along as its catch-all.
 */
export function addRules(rules: Rule[], added: Rule[], isGrouped: boolean, replaced: Fields): Rule[] {
  const carried = added.flatMap(({ action }) => {
    const effect = effects.find((each) => each === replaced[action]);
    return isGrouped && effect && !rules.some((rule) => rule.action === action)
      ? [{ action, pattern: "*", effect }]
      : [];
  });
  return [...carried, ...added].reduce((all, rule) => addRule(all, rule, isGrouped), rules);
}

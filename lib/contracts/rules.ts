/** From the loosest to the strictest. */
export const effects = ["allow", "ask", "deny"] as const;

/** One of opencode's permission rules, the same for every version. */
export interface Rule {
  action: string;
  pattern: string;
  effect: (typeof effects)[number];
}

/** Goes back only to the latest star, where a regular expression could take exponential time. */
function matchesWhole(pattern: string, text: string): boolean {
  let [place, star, resumeAt] = [0, -1, 0];
  for (let read = 0; read < text.length;) {
    if (pattern[place] === "*") [star, resumeAt] = [place++, read];
    else if (pattern[place] === "?" || pattern[place] === text[read]) [place, read] = [place + 1, read + 1];
    else if (star >= 0) [place, read] = [star + 1, ++resumeAt];
    else return false;
  }
  return /^\**$/.test(pattern.slice(place));
}

/**
 * As opencode matches: `*` is anything, `?` is one character, both slashes are the same,
 * and `git *` also matches `git` alone.
 */
export function matchesPattern(written: string, typed: string): boolean {
  const [pattern, text] = [written.replaceAll("\\", "/"), typed.replaceAll("\\", "/")];
  return matchesWhole(pattern, text) || (pattern.endsWith(" *") && matchesWhole(pattern.slice(0, -2), text));
}

/** The last match wins, however general it is. */
export function findDecidingRule<Each extends Rule>(rules: Each[], action: string, resource: string) {
  return rules.findLast(
    (rule) => matchesPattern(rule.action, action) && matchesPattern(rule.pattern, resource),
  );
}

/** True only if `wide` matches everything that `narrow` does. */
function covers(wide: string, narrow: string): boolean {
  // A question mark would match the other's star as if that were one character.
  if (wide.includes("?") && narrow.includes("*")) return wide === narrow;
  return (
    matchesPattern(wide, narrow) && (!narrow.endsWith(" *") || matchesPattern(wide, narrow.slice(0, -2)))
  );
}

export const isSameRule = (a: Rule, b: Rule | undefined) =>
  a.action === b?.action && a.pattern === b.pattern && a.effect === b.effect;

/** The later rule that decides otherwise wherever the one at `index` matches, so that it never applies. */
export function findOverrulingRule(rules: Rule[], index: number): Rule | undefined {
  const { action, pattern, effect } = rules[index] as Rule;
  const last = rules
    .slice(index + 1)
    .findLast((later) => covers(later.action, action) && covers(later.pattern, pattern));
  return last?.effect === effect ? undefined : last;
}

export function isDeniedAltogether(rules: Rule[], action: string): boolean {
  const last = rules.findLast((rule) => matchesPattern(rule.action, action));
  return last?.pattern === "*" && last.effect === "deny";
}

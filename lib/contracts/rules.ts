/** One of opencode's permission rules, the same for every version. */
export interface Rule {
  action: string;
  pattern: string;
  effect: "allow" | "ask" | "deny";
}

/** Goes back only to the latest star, where a regular expression could take exponential time. */
function matchesWhole(pattern: string, text: string): boolean {
  let [place, star, resumeAt] = [0, -1, 0];
  for (let read = 0; read < text.length; ) {
    if (pattern[place] === "*") [star, resumeAt] = [place++, read];
    else if (pattern[place] === "?" || pattern[place] === text[read]) [place, read] = [place + 1, read + 1];
    else if (star >= 0) [place, read] = [star + 1, ++resumeAt];
    else return false;
  }
  return /^\**$/.test(pattern.slice(place));
}

/** As opencode matches: `*` is anything, `?` is one character, and `git *` also matches `git` alone. */
export function matchesPattern(pattern: string, text: string): boolean {
  return matchesWhole(pattern, text) || (pattern.endsWith(" *") && matchesWhole(pattern.slice(0, -2), text));
}

/** The last match wins, however general it is. */
export function findDecidingRule<Each extends Rule>(rules: Each[], action: string, resource: string) {
  return rules.findLast(
    (rule) => matchesPattern(rule.action, action) && matchesPattern(rule.pattern, resource),
  );
}

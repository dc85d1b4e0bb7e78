import type { Dialect } from "../dialect";
import { findOverrulingRule } from "../rules";
import { lineOf } from "./frontmatter";
import type { Located } from "./paths";
import { rulesOf } from "./read-agent";
import { readConfig } from "./read-config";
import { readDefinition } from "./read-definition";
import { type Fault, type Harm, harms, note, type Reading } from "./reading";
import type { Problem } from "./shapes";

export interface Finding extends Problem, Pick<Fault, "cause" | "at"> {
  harm: Partial<Record<Dialect, Harm>>;
}

// Each rule is compared with all that follow it.
const maxRulesCompared = 300;

function findDeadRules({ settings }: Reading): Fault[] {
  const rules = settings?.permission ? rulesOf(settings.permission) : (settings?.rules ?? []);
  if (rules.length > maxRulesCompared) return [];
  return rules.flatMap(({ action, pattern, effect }, index) => {
    const later = findOverrulingRule(rules, index);
    const cause = `A rule to ${effect} “${action}” never applies: a later one to ${later?.effect} covers it, and the last match wins.`;
    return later ? note(cause, settings?.permission ? "permission" : "permissions", action, pattern) : [];
  });
}

export function toFinding(
  text: string,
  dialect: Dialect,
  { cause, at }: Fault,
  harm: Finding["harm"],
): Finding {
  const consequences = ([dialect, 3 - dialect] as Dialect[]).flatMap((each) => {
    const consequence = harms[harm[each] ?? "note"];
    return consequence ? `opencode ${each} ${consequence}.` : [];
  });
  return {
    line: typeof at === "number" ? at : lineOf(text, at),
    message: [cause, ...consequences].join(" "),
    severity: (harm[dialect] ?? "note") === "note" ? "warning" : "error",
    cause,
    at,
    harm,
  };
}

/** A team on 2.x may well use its own keys, so what 1.x would make of them is only a warning. */
function findConfigProblems(text: string, dialect: Dialect): Finding[] {
  const own = readConfig(text, dialect).faults.map((fault) =>
    toFinding(text, dialect, fault, { [dialect]: fault.harm }),
  );
  if (dialect === 1 || own.length > 0) return own;
  return readConfig(text, 1).faults.map((fault) => ({
    ...toFinding(text, 2, fault, { 1: fault.harm }),
    harm: {},
  }));
}

/** As both versions read the file, since it travels through git to people who run the other one. */
export function findProblems(
  located: Located,
  text: string,
  dialect: Dialect,
  own = readDefinition(located, text, dialect),
): Finding[] {
  if (located.kind === "config") return findConfigProblems(text, dialect);
  const other = dialect === 1 ? 2 : 1;
  const theirs = readDefinition(located, text, other).faults.filter(({ harm }) => harm !== "note");
  const placeOf = ({ at }: Fault) => String(at);
  const ours = [...own.faults, ...findDeadRules(own)];
  // One finding for each place, in the words of the version that it harms.
  const kept = ours.filter(
    (fault) => fault.harm !== "note" || !theirs.some((each) => placeOf(each) === placeOf(fault)),
  );
  return [
    ...kept.map((fault) => {
      const twin = theirs.find((each) => placeOf(each) === placeOf(fault));
      return toFinding(text, dialect, fault, { [dialect]: fault.harm, [other]: twin?.harm });
    }),
    ...theirs
      .filter((fault) => !kept.some((each) => placeOf(each) === placeOf(fault)))
      .map((fault) => toFinding(text, dialect, fault, { [other]: fault.harm })),
  ].sort((a, b) => a.line - b.line);
}

/**
 * Why a text may not be saved: this server would not load it as written, or the edit itself loses rules
 * or would take the project down for someone on opencode 1.
 */
export function findRefusal(before: Finding[], after: Finding[], dialect: Dialect): Finding | undefined {
  return after.find(({ cause, harm }) => {
    const own = harm[dialect] ?? "note";
    if (own !== "note" && own !== "loosens") return true;
    return (own === "loosens" || harm[1] === "breaks") && !before.some((earlier) => earlier.cause === cause);
  });
}

import { forEachChild, parse, type SyntaxNode } from "unbash";
import type { Dialect } from "../dialect";
import { effects, findDecidingRule, isDeniedAltogether, type Rule } from "../rules";
import { actionFor } from "./read-agent";

/** One thing that opencode matches against the rules. */
interface Check {
  action: string;
  resource: string;
}

export interface Verdict<Each extends Rule> {
  effect: Rule["effect"];
  checks: (Check & { rule: Each | undefined })[];
}

export interface Whereabouts {
  dialect: Dialect;
  directory: string;
  home: string;
}

const declarations = ["export", "unset", "declare", "local", "readonly", "typeset"];
/** opencode matches no rule against these. */
const unchecked = {
  1: ["cd", "pushd", "popd", "chdir", "[", ...declarations],
  2: ["cd", "pushd", "chdir", ...declarations],
};

/** Each command as it is written, at any depth. */
function splitCommands(script: string, dialect: Dialect): string[] {
  const commands: string[] = [];
  function visit(node: SyntaxNode, isAlone: boolean, timedFrom?: number): void {
    if (
      node.type === "Command" &&
      node.name &&
      (timedFrom !== undefined || !unchecked[dialect].includes(node.name.text))
    ) {
      const documents = node.redirects.map((each) =>
        each.type === "HereDoc" ? script.indexOf("\n", each.body.end) : 0,
      );
      const whole = documents.includes(-1) ? script.length : Math.max(node.end, ...documents);
      // 1.x gives a redirect within a chain to the chain, not to its command.
      commands.push(
        script
          .slice(
            timedFrom ?? node.pos,
            isAlone || dialect === 2 ? whole : (node.args.at(-1) ?? node.name).end,
          )
          .trim(),
      );
    } else if (dialect === 2 && node.type !== "Command" && "redirects" in node && node.redirects[0]) {
      commands.push(script.slice(node.redirects[0].pos, node.redirects.at(-1)?.end));
    }
    const chain: readonly SyntaxNode[] =
      node.type === "AndOr" || node.type === "Pipeline" ? node.commands : [];
    const time = node.type === "Pipeline" ? node.prefixes.find(({ type }) => type === "Time") : undefined;
    forEachChild(node, (child) =>
      visit(
        child,
        chain.length === 0 || (isAlone && child === chain[0]),
        child === chain[0] ? time?.pos : undefined,
      ),
    );
  }
  visit(parse(script), true);
  return [...new Set(commands)];
}

function segmentsOf(path: string): string[] {
  const segments: string[] = [];
  for (const segment of path.split(/[\\/]/)) {
    if (segment === "..") segments.pop();
    else if (segment && segment !== ".") segments.push(segment);
  }
  return segments;
}

/** A path in the checkout is matched relative to it. One outside must pass `external_directory` first. */
function pathChecks(action: string, typed: string, { dialect, directory, home }: Whereabouts): Check[] {
  const path = typed.replace(/^~(?=\/|$)/, () => home);
  const base = segmentsOf(directory);
  const target = segmentsOf(/^([\\/~]|[a-z]:)/i.test(path) ? path : `${directory}/${path}`);
  const differing = base.findIndex((segment, index) => segment !== target[index]);
  if (differing < 0) return [{ action, resource: target.slice(base.length).join("/") }];

  const absolute = (segments: string[]) =>
    (directory.startsWith("/") && !path.startsWith("~") ? "/" : "") + segments.join("/");
  const relative = [...base.slice(differing).fill(".."), ...target.slice(differing)].join("/");
  return [
    { action: "external_directory", resource: absolute([...target.slice(0, -1), "*"]) },
    { action, resource: dialect === 1 ? relative : absolute(target) },
  ];
}

/** What opencode does with a call of this tool: the strictest of the effects that its checks meet. */
export function tryRules<Each extends Rule>(
  rules: Each[],
  tool: string,
  input: string,
  where: Whereabouts,
): Verdict<Each> {
  const action = actionFor(tool, where.dialect);
  let asked: Check[] = [{ action, resource: input }];
  if (tool === "bash") asked = splitCommands(input, where.dialect).map((resource) => ({ action, resource }));
  if (tool === "read" || tool === "edit") asked = pathChecks(action, input, where);
  // A tool that is denied altogether is not even offered to the model.
  if (asked.length === 0 && isDeniedAltogether(rules, action)) asked = [{ action, resource: input }];
  const checks = asked.map((check) => ({
    ...check,
    rule: findDecidingRule(rules, check.action, check.resource),
  }));
  const met = checks.map(({ rule }) => rule?.effect ?? "ask");
  return { effect: effects.findLast((effect) => met.includes(effect)) ?? "allow", checks };
}

import { expandCommand, type Piece, slotsIn } from "@/lib/contracts/definitions/expand-command";
import { tryRules, type Whereabouts } from "@/lib/contracts/definitions/try-rules";
import { AppError } from "@/lib/contracts/errors";
import type { Rule } from "@/lib/contracts/rules";

// opencode fills a command's arguments into its template first, and then runs every !`command` in the result
// and attaches every @file, all without a look at the permission rules. What the template does by itself is its
// author's doing. What typed arguments add is checked here.

export interface CommandSetting extends Whereabouts {
  name: string;
  /** Undefined if it cannot be read. */
  template: string | undefined;
  /** One list for each agent that the command may run as. */
  ruleSets: Rule[][];
  agents: string[];
  mentionsFrom?: string;
}

// opencode 1 fills in with `replaceAll`, twice over, so these would be replaced in their turn.
const replacedAgain = /\$([`'&]|ARGUMENTS)/;

const maxFilledLength = 2_000_000;

const piecesOf = (kind: Piece["kind"], template: string, typed: string) =>
  expandCommand(template, typed).flatMap((piece) => (piece.kind === kind ? piece.text : []));

function checkShell({ name }: CommandSetting, template: string, typed: string): void {
  const scripts = (filled: string) => JSON.stringify(piecesOf("shell", template, filled));
  // If the scripts come out the same from the leading numbers alone, nothing else has got into them.
  const numbers = /^(\d+( +|$))*/.exec(typed)?.[0].trim() ?? "";
  if (scripts(typed) === scripts(numbers)) return;
  throw new AppError(
    "invalid",
    `These arguments would become part of a shell command that opencode runs for /${name} without asking, where only numbers are let in. Ask the agent in a plain prompt instead.`,
  );
}

function checkMention(setting: CommandSetting, mention: string): void {
  const { agents, mentionsFrom = "", ruleSets } = setting;
  const path = /^(\/|~\/)/.test(mention) ? mention : mentionsFrom + mention;
  // Naming one subagent lets the agent call any of them unasked.
  const calls = [
    ["read", path],
    ...(agents.includes(mention) ? agents.map((name) => ["task", name]) : []),
  ] as [string, string][];
  const isAllowed = ruleSets.every((rules) =>
    calls.every(([tool, input]) => tryRules(rules, tool, input, setting).effect === "allow"),
  );
  if (isAllowed) return;
  throw new AppError(
    "invalid",
    `In a command, opencode would use @${mention} without asking, and the agent's rules do not allow that. Name it in a plain prompt instead.`,
  );
}

export function checkArguments(setting: CommandSetting, typed: string): void {
  const { name, template } = setting;
  if (typed === "") return;
  if (template === undefined)
    throw new AppError(
      "invalid",
      `Wheelhouse cannot read what /${name} does with arguments, so it runs only without them.`,
    );
  if (slotsIn(template).length * typed.length > maxFilledLength)
    throw new AppError(
      "too_large",
      `/${name} would repeat these arguments to more than ${maxFilledLength} characters.`,
    );
  const [special] = replacedAgain.exec(typed) ?? [];
  if (special)
    throw new AppError("invalid", `opencode would replace the ${special} in these arguments; leave it out.`);
  checkShell(setting, template, typed);
  const own = piecesOf("file", template, "");
  for (const mention of new Set(piecesOf("file", template, typed)))
    if (!own.includes(mention)) checkMention(setting, mention);
}

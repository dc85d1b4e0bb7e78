import { type Command, forEachChild, parse, type SyntaxNode, type Word } from "unbash";
import { isShell, unwrap } from "./programs";

export interface SimpleCommand {
  /** Without their quotes. */
  words: string[];
  /** It reads from a pipe, or holds a substitution. */
  fed: boolean;
}

export interface ShellReading {
  /** At any depth, also inside substitutions and scripts handed to a shell. */
  commands: SimpleCommand[];
  /** Every word, file name and variable that occurs. */
  mentions: string[];
  /** Where output is redirected to. */
  outputs: string[];
  /** Only literal words joined by `&&`, `||`, `;` and `|`, so `commands` is exactly what will run. */
  plain: boolean;
  understood: boolean;
}

interface Surroundings {
  /** Of shells inside each other. */
  depth: number;
  /** The script itself, and each substitution that a node lies in. */
  scripts: number;
  piped: boolean;
  quoted: boolean;
}

const maxLength = 200_000;
const maxNestedScripts = 4;
const maxCommands = 2000;
// Each level of nesting has the parser read the rest again.
const maxExpansions = 1000;
const maxNestedSubstitutions = 20;

const plainNodes = /^(Script|Statement|AndOr|Pipeline|Command|Word|Literal|SingleQuoted|DoubleQuoted)$/;
// opencode runs the user's own shell, and zsh, fish and PowerShell would read these otherwise than bash does.
const otherQuoting = /\\["'\\\n]|[\u2018-\u201e]/;

function isPlain(node: SyntaxNode, quoted: boolean): boolean {
  if (node.type === "Statement") return !node.background;
  if (node.type === "Literal" || (node.type === "Word" && !node.parts))
    return !(quoted ? /[$`]/ : /[$`\\[]|(^|[=:])~/).test(node.text);
  return plainNodes.test(node.type);
}

const wordsOf = ({ name, args }: Command) =>
  [...(name ? [name] : []), ...args].map((word) => (word.type === "Word" ? word.value : word.text));

/** The script that a command hands to another shell, if any. */
function scriptsOf(command: Command): string[] {
  const [program = "", ...args] = unwrap(wordsOf(command));
  if (program === "eval") return [args.join(" ")];
  if (!isShell(program)) return [];
  const option = args.findIndex((arg) => /^-[a-z]*c$/.test(arg));
  if (option >= 0) return args.slice(option + 1, option + 2);
  return command.redirects.flatMap((input) => {
    if (input.type === "HereDoc") return input.body.text;
    return (input.type === "HereString" && input.target?.value) || [];
  });
}

/** The parser passes over a comment and some stray syntax in silence, and another shell may act on either. */
function holdsOnly(source: string, words: Word[]): boolean {
  const ends = [0, ...words.map(({ end }) => end)];
  return ends.every((end, index) => /^[ \t\n;&|]*$/.test(source.slice(end, words[index]?.pos)));
}

export function readShell(source: string): ShellReading {
  const reading: Omit<ShellReading, "mentions"> = {
    commands: [],
    outputs: [],
    plain: !otherQuoting.test(source),
    understood: true,
  };

  const words: Word[] = [];
  // Over all scripts, since a substitution that is handed to a shell is read twice, and so is each one inside it.
  const left = { length: maxLength, expansions: maxExpansions };

  function visit(node: SyntaxNode, within: Surroundings): void {
    const scripts = within.scripts + (node.type === "Script" ? 1 : 0);
    if (scripts > maxNestedSubstitutions + 1) {
      reading.understood = false;
      return;
    }
    reading.plain &&= isPlain(node, within.quoted);
    if (node.type === "Script" && node.errors?.length) reading.understood = false;
    if (node.type === "Word") words.push(node);
    if (node.type === "Redirect" && node.operator.includes(">") && node.target)
      reading.outputs.push(node.target.value);

    const command = node.type === "Command" ? { words: wordsOf(node), fed: within.piped } : undefined;
    const countWithIt = command && reading.commands.push(command);
    const quoted = within.quoted || node.type === "DoubleQuoted";
    forEachChild(node, (child) => {
      const piped = within.piped || (node.type === "Pipeline" && child !== node.commands[0]);
      visit(child, { ...within, scripts, piped, quoted });
    });
    if (node.type !== "Command" || !command) return;
    command.fed ||= reading.commands.length !== countWithIt;
    for (const script of scriptsOf(node)) readScript(script, within.depth + 1);
  }

  function readScript(script: string, depth: number): void {
    left.length -= script.length;
    left.expansions -= script.split(/\$[({]|[<>]\(/).length - 1;
    if (left.length < 0 || left.expansions < 0 || depth > maxNestedScripts) reading.understood = false;
    else visit(parse(script), { depth, scripts: 0, piped: false, quoted: false });
  }

  try {
    readScript(source, 0);
  } catch (error) {
    // Substitutions inside each other can exhaust the stack, and the request must still reach the inbox.
    if (!(error instanceof RangeError)) throw error;
    reading.understood = false;
  }
  if (reading.commands.splice(maxCommands).length > 0) reading.understood = false;
  const plain = reading.plain && reading.understood && holdsOnly(source, words);
  return { ...reading, plain, mentions: words.map(({ value }) => value) };
}

import type { Risk } from "@/lib/contracts/risks";
import { isWithin, resolveKey } from "../paths";
import {
  changesUser,
  hasOption,
  isDownloader,
  isInterpreter,
  isShell,
  operandsOf,
  programOf,
  unwrap,
  writesEveryArgument,
  writesLastArgument,
} from "./programs";
import type { ShellReading, SimpleCommand } from "./read-shell";

/** Both as keys: see `directoryKey`. */
export interface Place {
  directory: string;
  checkout: string;
}

const credentialFile =
  /(^|[\\/=@:])(\.env(rc|\.(?!example$|sample$|template$)[\w.-]+)?\*?|\.ssh|\.aws|\.gnupg|\.kube|\.(netrc|npmrc|pypirc|pgpass|git-credentials)|id_(rsa|dsa|ecdsa|ed25519)|auth\.json|credentials(\.json)?|environ)($|[\\/])|\.(pem|key|p12|pfx)$|\/etc\/shadow$/i;
const credentialVariable = /\$\{?\w{0,60}(SECRET|TOKEN|PASSW|_KEY)/i;
const ownConfig = /(^|[\\/=])(\.?opencode\.jsonc?$|(\.|\.config[\\/])opencode($|[\\/]))/i;
const harmlessOutput = /^(\/dev\/(null|stdout|stderr|tty|fd\/\d+)|\d+|-)$/;

const flagged = (checks: Partial<Record<Risk, boolean>>) =>
  (Object.keys(checks) as Risk[]).filter((risk) => checks[risk]);

export function findFileRisks(keys: string[], writes: boolean, { checkout }: Place): Risk[] {
  return flagged({
    credentials: keys.some((key) => credentialFile.test(key)),
    "writes-outside": writes && keys.some((key) => !isWithin(checkout, key)),
    "own-config": writes && keys.some((key) => ownConfig.test(key)),
  });
}

function findOwnRisks({ words }: SimpleCommand): Risk[] {
  const [program = "", ...args] = unwrap(words);
  const git = (subcommand: string) => program === "git" && args.includes(subcommand);
  return flagged({
    "recursive-delete":
      (/^(rm|remove-item)$/.test(program) && hasOption(args, "rR", "recursive")) ||
      program === "rimraf" ||
      (program === "rsync" && args.some((arg) => arg.startsWith("--delete"))) ||
      (programOf(words[0]) === "find" && (program === "rm" || words.includes("-delete"))),
    "force-push":
      git("push") &&
      (hasOption(args, "fd", "force-with-lease", "mirror", "delete") ||
        args.some((arg) => /^[+:]./.test(arg))),
    "discards-work":
      (git("reset") && hasOption(args, "", "hard")) ||
      (git("clean") && hasOption(args, "f", "force")) ||
      (git("checkout") && (hasOption(args, "f", "force") || args.includes("--") || args.includes("."))) ||
      (args[0] === "checkout" && git("checkout") && operandsOf(args).length > 2 && !hasOption(args, "b")) ||
      (git("switch") && hasOption(args, "f", "force", "discard-changes")) ||
      (git("branch") && hasOption(args, "DfM", "force")) ||
      (git("stash") && (args.includes("drop") || args.includes("clear"))) ||
      (git("restore") && (!args.includes("--staged") || hasOption(args, "W", "worktree"))),
    credentials:
      program === "printenv" ||
      (program === "jq" && args.some((arg) => /(?<![.\w])env\b|\$ENV/.test(arg))) ||
      (words.length === 1 && /^(env|set|export)$/.test(program)),
    "as-root": changesUser(programOf(words[0])),
  });
}

function runsDownload(commands: SimpleCommand[]): boolean {
  const unwrapped = commands.map(({ words, fed }) => ({ words: unwrap(words), fed }));
  const downloads = unwrapped.filter(({ words }) => isDownloader(words[0] ?? ""));
  const files = new Set(downloads.flatMap(({ words }) => words.slice(1)).map(programOf));
  return (
    downloads.length > 0 &&
    unwrapped.some(({ words: [program = "", ...args], fed }) => {
      if (!isInterpreter(program)) return files.has(program) && program.includes(".");
      const script = args.find((arg) => !arg.startsWith("-"));
      // With a script of its own, as in `| python -m json.tool`, it only reads the download.
      const runsInput = isShell(program) || !script || args.includes("-") || /^"?[$<`]/.test(script);
      return (fed && runsInput) || (script !== undefined && files.has(programOf(script)));
    })
  );
}

function writtenBy([program = "", ...args]: string[]): string[] {
  const files = operandsOf(args);
  const after = (option: RegExp) => args.filter((_, index) => option.test(args[index - 1] ?? ""));
  if (writesEveryArgument(program)) return files;
  if (writesLastArgument(program)) return [...files.slice(-1), ...after(/^-t$/)];
  if (program === "sed" && args.some((arg) => /^(-i|--in-place)/.test(arg))) return files.slice(1);
  if (program === "dd") return args.flatMap((arg) => /^of=(.*)/.exec(arg)?.[1] ?? []);
  if (program === "uniq") return files.slice(1);
  return isDownloader(program) || /^(sort|tree)$/.test(program) ? after(/^(-[a-z]*o|--output)$/i) : [];
}

/** Redirects are taken to happen in the last directory that the command changes to. */
function listWrites({ commands, outputs }: ShellReading, place: Place): string[] {
  let { directory } = place;
  const resolve = (paths: string[]) =>
    paths.filter((path) => !harmlessOutput.test(path)).map((path) => resolveKey(directory, path));
  const written = commands.flatMap(({ words }) => {
    // Past any real path's length, a chain of these would only cost time.
    if (/^(cd|pushd)$/.test(words[0] ?? ""))
      directory = resolveKey(directory, words[1] ?? "~").slice(0, 4096);
    return resolve(writtenBy(unwrap(words)));
  });
  return [...written, ...resolve(outputs)];
}

export function findCommandRisks(reading: ShellReading, place: Place): Risk[] {
  const { commands, mentions, understood } = reading;
  return [
    ...commands.flatMap(findOwnRisks),
    ...findFileRisks(listWrites(reading, place), true, place),
    ...flagged({
      "runs-download": runsDownload(commands),
      credentials: mentions.some((word) => credentialFile.test(word) || credentialVariable.test(word)),
      "own-config": mentions.some((word) => ownConfig.test(word)),
      "not-checked": !understood,
    }),
  ];
}

// What we know about programs by name. No such list is complete, which is why a grant shows its reach.

const oneOf = (names: string) => {
  const pattern = new RegExp(`^(${names.trim().split(/\s+/).join("|")})$`);
  return (program: string) => pattern.test(program);
};

/** `/usr/bin/Git.exe` is `git`. */
export const programOf = (word = "") =>
  (word.split(/[\\/]/).at(-1) ?? "").toLowerCase().replace(/\.exe$/, "");

export const isShell = oneOf("(ba|z|da|k|mk|c|tc|fi|a)?sh nu pwsh powershell cmd");

export const isInterpreter = (program: string) => isShell(program) || isLanguage(program);

const isLanguage = oneOf(String.raw`
  eval source \. iex (python|pypy|ruby|perl|php|lua|tclsh)[\d.]* py ipython node(js)? deno bun tsx ts-node
  r rscript julia java osascript [gmn]?awk g?sed sqlite3 psql mysql vim? nvim ex ed emacs gdb`);

export const isDownloader = oneOf("curl wget https? xh fetch iwr irm");

export const changesUser = oneOf("sudo doas su pkexec runuser");

/** These run another command that is given as their arguments. */
const isWrapper = (program: string) => changesUser(program) || isLauncher(program);

const isLauncher = oneOf(`
  env exec command builtin nohup nice ionice time timeout watch xargs parallel stdbuf setsid flock chroot busybox
  strace script ssh tmux screen npx pnpx bunx uvx pipx dotenv cross-env tar find`);

/** These change what the rest of the command means. */
const changesShell = oneOf(`
  cd chdir pushd popd export declare typeset local readonly set unset setopt shopt alias hash trap enable read
  mapfile readarray let getopts`);

export const writesEveryArgument = oneOf(
  "rm rmdir mv mkdir touch tee chmod chown truncate shred unlink rimraf",
);
export const writesLastArgument = oneOf("cp ln install rsync");

const isNotable = (program: string) =>
  [isInterpreter, isDownloader, writesEveryArgument, writesLastArgument].some((is) => is(program)) ||
  program === "git";

/** The command that wrappers such as `sudo` and `xargs` lead to, with its program's plain name first. */
export function unwrap(words: string[]): string[] {
  const inner = isWrapper(programOf(words[0]))
    ? words.findIndex((word, index) => index > 0 && word !== "." && isNotable(programOf(word)))
    : 0;
  const [program, ...args] = words.slice(Math.max(0, inner));
  return [programOf(program), ...args];
}

/** A short option may be bundled with others, and a long one may be cut short. */
export function hasOption(args: string[], letters: string, ...longNames: string[]): boolean {
  return args.some((arg) => {
    const bundle = /^-([a-z]+)/i.exec(arg)?.[1];
    if (bundle) return [...letters].some((letter) => bundle.includes(letter));
    return /^--./.test(arg) && longNames.some((name) => `--${name}`.startsWith(arg.split("=")[0] ?? ""));
  });
}

export const operandsOf = (args: string[]) => args.filter((arg) => !/^-./.test(arg));

const runsArguments = oneOf("exec dlx eval shell foreach explore");
const runsAnyProgram = oneOf(
  "uv poetry pipenv pdm hatch conda docker(-compose)? podman kubectl nix go mise bundle",
);
const optionsThatRun = `
  exec execdir ok okdir delete fprint fprint0 fprintf fls pre eval require import loader toolexec config-env upload-pack
  receive-pack ext-diff extcmd open-files-in-pager compress-program script-shell node-options exec-path output`
  .trim()
  .split(/\s+/);
const gitThatRuns =
  /^git (-|config|bisect run|(rebase|difftool) (.* )?-[a-z]*x|grep (.* )?-[a-zA-Z]*O|clone (.* )?-[uc])/;

/** Whether its first words say what it does. They do not for one that runs its arguments or changes the shell. */
export function isToldByItsStart(words: string[]): boolean {
  const [program, args] = [programOf(words[0]), words.slice(1)];
  // `find` launches something only through its options.
  if ((isWrapper(program) && program !== "find") || isInterpreter(program) || changesShell(program))
    return false;
  // `find` and `go` spell long options with one dash.
  if (
    hasOption(args, "", ...optionsThatRun) ||
    args.some((arg) => arg[0] === "-" && optionsThatRun.includes(arg.slice(1).split("=")[0] ?? ""))
  )
    return false;
  if (program === "printf") return !args[0]?.startsWith("-v");
  if (program === "rg") return !hasOption(args, "", "hostname-bin");
  // These write a file as a redirect would.
  if (program === "sort" || program === "tree") return !hasOption(args, "o");
  if (program === "uniq") return operandsOf(args).length < 2;
  if (program === "make") return !args.some((arg) => arg.includes("="));
  if (takesNoSubcommand(program)) return true;
  return (
    args[0] !== "x" &&
    !args.some((arg) => runsArguments(arg) || (arg === "run" && runsAnyProgram(program))) &&
    !(program === "git" && gitThatRuns.test(["git", ...args.slice(0, 50)].join(" ")))
  );
}

const takesNoSubcommand = oneOf(`
  ls cat head tail wc grep egrep rg find tree du df file stat diff cmp sort uniq cut tr jq echo printf pwd date which
  whoami uname basename dirname realpath sleep true false mkdir touch pytest vitest jest tsc eslint prettier mypy`);

/** The start that a grant would cover: `git status` for `git status --short`. Undefined if none says enough. */
export function prefixOf(words: string[]): string[] | undefined {
  const program = programOf(words[0]);
  if (takesNoSubcommand(program)) return words.slice(0, 1);
  // Further arguments are all that these need to do harm.
  if ([isDownloader, writesEveryArgument, writesLastArgument].some((is) => is(program))) return undefined;
  const end = words.findIndex((word, index) => index > 2 || (index > 0 && !/^[a-z][\w:-]*$/.test(word)));
  const named = end < 0 ? words : words.slice(0, end);
  // `npm` alone would cover all that npm can do. A script of the project's own is one thing.
  return named.length > 1 || words[0]?.startsWith("./") ? named : undefined;
}

const plainWord = /^[\w./:@-]+$/;
const isWindows = (directory: string) => /^([a-z]:|\\\\)/i.test(directory);

/** For a POSIX shell or, where the server runs Windows, PowerShell, which takes curly quotes for quotes too. */
function commandLine(directory: string, words: string[]): string {
  const quote = (word: string) =>
    isWindows(directory) ? word.replace(/['‘-‛]/g, "$&$&") : word.replaceAll("'", "'\\''");
  return words.map((word) => (plainWord.test(word) ? word : `'${quote(word)}'`)).join(" ");
}

export function terminalCommands(
  { opencodeId, directory }: { opencodeId: string; directory: string },
  { url, version }: { url: string; version: string | null },
) {
  const session = ["--session", opencodeId];
  const attach = version?.startsWith("2.")
    ? ["--server", url, ...session]
    : ["attach", url, "--dir", directory, ...session];
  return {
    /** Through the server that Wheelhouse follows. */
    attached: commandLine(directory, ["opencode", ...attach]),
    /** On its machine, as a process of its own. */
    local: commandLine(directory, ["opencode", directory, ...session]),
  };
}

import type { Agents } from "./agents";
import { runCommand } from "./run-command";

/** Runs the sandbox's own opencode on its own data, and gives its output. */
export async function runOpencode(
  { dialect, options, connection, project }: Agents,
  command: "export" | "import",
  argument: string,
): Promise<string> {
  const args =
    dialect === 1 ? [command, argument] : ["session", command, argument, "--server", connection.url];
  return runCommand(
    { binary: options.binary, cwd: project, env: { ...options.env, OPENCODE_PASSWORD: connection.password } },
    ...args,
  );
}

import { join } from "node:path";
import type { Environment } from "@/lib/local/environment";
import { runCommand } from "./run-command";
import type { Scratch } from "./scratch";

/** A program in a real terminal, on a tmux server of its own, with exactly this environment. */
export async function openTerminal(scratch: Scratch, command: string[], cwd: string, env: Environment) {
  const socket = join(scratch.directory(), "tmux");
  const tmux = (...args: string[]) =>
    runCommand(
      { binary: "tmux", cwd, env: { ...env, LANG: "C.UTF-8" } },
      "-S",
      socket,
      "-f",
      "/dev/null",
      ...args,
    );
  await tmux("new-session", "-d", "-x", "160", "-y", "45", ...command);
  const pid = Number(await tmux("display-message", "-p", "#{pane_pid}"));

  async function close(): Promise<void> {
    if (
      await tmux("has-session").then(
        () => true,
        () => false,
      )
    )
      process.kill(pid, "SIGKILL");
    await tmux("kill-server").catch(() => {});
  }
  scratch.defer(close);
  return {
    close,
    screen: () => tmux("capture-pane", "-p"),
    type: (text: string) => tmux("send-keys", "-l", text),
    press: (key: string) => tmux("send-keys", key),
  };
}

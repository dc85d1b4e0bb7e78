import { spawn } from "node:child_process";
import { once } from "node:events";
import { asProcessEnv, type Environment } from "@/lib/local/environment";
import type { Scratch } from "./scratch";

/** A program with exactly this environment, which ends with the scratch at the latest. */
export function launch(scratch: Scratch, [program, ...args]: string[], env: Environment, cwd?: string) {
  const child = spawn(program as string, args, { cwd, env: asProcessEnv(env) });
  const exited = once(child, "close").then(([code]) => code as number | null);
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (output += chunk));

  function stop(signal: NodeJS.Signals = "SIGTERM") {
    child.kill(signal);
    // One that was frozen cannot hear anything else.
    child.kill("SIGCONT");
    return exited;
  }
  scratch.defer(stop);
  return { child, pid: child.pid as number, output: () => output, exited, stop };
}

import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { spawn } from "cross-spawn";
import { AppError } from "@/lib/contracts/errors";
import type { Connection } from "@/lib/contracts/servers";
import { asProcessEnv, type Environment } from "./environment";
import { tryPort } from "./ports";

const startTimeoutMs = 60_000;
const stopTimeoutMs = 3000;

export interface OpencodeOptions {
  binary: string;
  /** A neutral directory: a broken config in the server's own directory breaks its server-wide routes. */
  cwd: string;
  env: Environment;
  password: string;
  port?: number;
}

export interface RunningOpencode {
  connection: Connection;
  pid: number;
  stop(signal?: NodeJS.Signals): Promise<void>;
}

/** Runs `opencode serve` on loopback, for no longer than this process lives. */
export async function startOpencode({
  binary,
  cwd,
  env,
  password,
  ...options
}: OpencodeOptions): Promise<RunningOpencode> {
  // Chosen here because 1.x takes port 0 to mean "4096 if it is free".
  const port = options.port ?? (await tryPort());
  const login = {
    OPENCODE_SERVER_USERNAME: "opencode",
    OPENCODE_SERVER_PASSWORD: password,
    OPENCODE_PASSWORD: password,
  };
  const child = spawn(binary, ["serve", "--hostname", "127.0.0.1", "--port", `${port}`], {
    cwd,
    env: asProcessEnv({ ...env, ...login }),
    stdio: ["ignore", "pipe", "pipe"],
  });
  const kill = () => child.kill("SIGKILL");
  process.once("exit", kill);
  const exited = once(child, "exit")
    .catch(() => {})
    .finally(() => process.off("exit", kill));

  let output = "";
  const listening = new Promise<true>((resolve) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream?.on("data", (chunk) => {
        output = (output + chunk).slice(-2000);
        if (output.includes("listening on")) resolve(true);
      });
    }
  });
  const after = (ms: number) => sleep(ms, undefined, { ref: false });

  async function stop(signal: NodeJS.Signals = "SIGTERM"): Promise<void> {
    child.kill(signal);
    await Promise.race([exited, after(stopTimeoutMs).then(kill)]);
    await exited;
  }

  if ((await Promise.race([listening, exited, after(startTimeoutMs)])) !== true) {
    await stop();
    const lastLine = output.trim().split("\n").at(-1) || "it printed nothing";
    throw new AppError("unreachable", `${binary} did not start (${lastLine}).`);
  }
  return {
    connection: { url: `http://127.0.0.1:${port}`, username: "opencode", password },
    pid: child.pid ?? 0,
    stop,
  };
}

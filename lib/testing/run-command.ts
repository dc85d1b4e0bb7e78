import { execFile } from "node:child_process";
import { resolve } from "node:path";
import { promisify } from "node:util";
import { asProcessEnv, type Environment } from "@/lib/local/environment";
import { adminToken, type Wheelhouse } from "./wheelhouse-process";

/** With exactly this environment. Returns what it printed, and throws unless it succeeds. */
export async function runCommand(
  { binary, cwd, env }: { binary: string; cwd?: string; env: Environment },
  ...args: string[]
): Promise<string> {
  return (await promisify(execFile)(binary, args, { cwd, env: asProcessEnv(env) })).stdout;
}

/** A subcommand of the built `wheelhouse`, as a client of one that runs. */
export function runClient(
  { url }: Pick<Wheelhouse, "url">,
  args: string[],
  { cwd, env }: { cwd?: string; env?: Environment } = {},
) {
  const settings = { WHEELHOUSE_URL: url, WHEELHOUSE_TOKEN: adminToken, ...env };
  return runCommand({ binary: process.execPath, cwd, env: settings }, resolve("bin/wheelhouse.js"), ...args);
}

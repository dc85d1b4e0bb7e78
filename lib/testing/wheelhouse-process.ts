import { cacheDirectory } from "@/lib/local/binaries";
import type { Environment } from "@/lib/local/environment";
import { tryPort } from "@/lib/local/ports";
import { launch } from "./processes";
import type { Scratch } from "./scratch";

export const adminToken = "an-admin-token-for-tests-0123456789";

export interface LaunchOptions {
  args?: string[];
  env?: Environment;
  dataDir?: string;
  port?: number;
  /** An installed `wheelhouse`, instead of the one in this checkout. */
  program?: string;
}

/** Runs the built command with an empty environment. It looks for a local opencode only where a test says. */
export async function launchWheelhouse(scratch: Scratch, options: LaunchOptions = {}) {
  const { args = ["--no-discover"], dataDir = scratch.directory("data"), port = await tryPort() } = options;
  const env = {
    PATH: process.env.PATH,
    HOME: scratch.directory("home"),
    WHEELHOUSE_CACHE_DIR: cacheDirectory(),
    WHEELHOUSE_ADMIN_TOKEN: adminToken,
    WHEELHOUSE_DISCOVER_URL: `http://127.0.0.1:${await tryPort()}`,
    ...options.env,
  };
  const command = [
    process.execPath,
    options.program ?? "bin/wheelhouse.js",
    "--port",
    `${port}`,
    "--data-dir",
    dataDir,
    ...args,
  ];
  const { child, ...running } = launch(scratch, command, env, options.program && env.HOME);
  const ready = new Promise<true>((resolve) => {
    child.stdout.on("data", () => running.output().includes("is running at") && resolve(true));
  });
  return { ...running, url: `http://127.0.0.1:${port}`, port, dataDir, ready };
}

export type Wheelhouse = Awaited<ReturnType<typeof startWheelhouse>>;

export async function startWheelhouse(scratch: Scratch, options: LaunchOptions = {}) {
  const launched = await launchWheelhouse(scratch, options);
  const { url, output, ready, exited } = launched;
  if ((await Promise.race([ready, exited])) !== true)
    throw new Error(`Wheelhouse did not start: ${output()}`);

  const send = (path: string, init: RequestInit = {}) =>
    fetch(`${url}/api${path}`, {
      ...init,
      headers: { authorization: `Bearer ${adminToken}`, ...init.headers },
    });

  return {
    ...launched,
    send,
    firstAdminLink: /http\S+\/join\S+/.exec(output())?.[0] as string,
    /** As the admin token. Throws unless it succeeds. */
    async api(path: string, method = "GET", body?: object) {
      const response = await send(path, { method, body: JSON.stringify(body) });
      if (!response.ok) throw new Error(`${method} ${path}: ${await response.text()}`);
      return response.json();
    },
  };
}

import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import type { Dialect } from "@/lib/contracts/dialect";
import { ensureOpencode } from "@/lib/local/binaries";
import { startOpencode } from "@/lib/local/start-opencode";
import { newSecret } from "@/lib/server/ids";
import { createDriver } from "./driver";
import { type ConfigChange, prepareOfflineHome } from "./offline-home";

export type Sandbox = Awaited<ReturnType<typeof startSandbox>>;

/** A real opencode that lives in `home` and can reach only the scripted model. */
export async function startSandbox(dialect: Dialect, home: string, modelUrl: string, config?: ConfigChange) {
  const cwd = join(home, "neutral");
  await mkdir(cwd, { recursive: true });
  const env = await prepareOfflineHome(home, dialect, modelUrl, config);
  const options = { binary: await ensureOpencode(dialect), cwd, env, password: newSecret() };
  let running = await startOpencode(options);
  const { connection } = running;

  return {
    dialect,
    home,
    /** How it was started. */
    options,
    connection,
    driver: createDriver(dialect, connection),
    stop: (signal?: NodeJS.Signals) => running.stop(signal),
    /** After `stop`, at the same address and with the same password. */
    async resume(): Promise<void> {
      running = await startOpencode({ ...options, port: Number(new URL(connection.url).port) });
    },
  };
}

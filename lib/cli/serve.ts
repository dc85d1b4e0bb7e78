import { hostname } from "node:os";
import { resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { messageOf } from "@/lib/contracts/errors";
import type { Environment } from "@/lib/local/environment";
import { findService, loginFrom } from "@/lib/local/find-opencode";
import { findOrStartOpencode } from "@/lib/local/local-opencode";
import { operator } from "@/lib/server/accounts/identify";
import { createFirstAdminLink } from "@/lib/server/accounts/links";
import { storeSetting } from "@/lib/server/db/settings";
import { lapseGrants } from "@/lib/server/grants/store-grants";
import { type Runtime, shareRuntime } from "@/lib/server/runtime";
import { registerLocalServer, registerTeamServer } from "@/lib/server/servers/startup-servers";
import { startRuntime } from "@/lib/server/start-runtime";
import { describeStorageFailure } from "@/lib/server/storage-watch";
import { type Address, cannotOpen, checkAddress, readRuntimeOptions } from "./settings";
import { onShutdown } from "./shutdown";
import type { WebServer } from "./web-server";

export interface ServeOptions extends Address {
  dataDir: string;
  opencode: string[];
  discover: boolean;
}

const serviceCheckMs = 5000;

export async function openRuntime(env: Environment, dataDir: string, address: Address): Promise<Runtime> {
  const options = await readRuntimeOptions(env, dataDir, address);
  const { runtime, close } = await startRuntime(options).catch(cannotOpen(options.database));
  onShutdown(close);
  shareRuntime(runtime);
  return runtime;
}

export async function openDoors(runtime: Runtime, address: Address, webServer: WebServer): Promise<void> {
  if (!runtime.settings.adminToken) await lapseGrants(runtime.db, { authorId: operator.id });
  // Before the web server, or the API would briefly report the servers' states from the last run.
  await runtime.fleet.reload();
  // Lets a restore, and the doctor, tell whether they have been given the right key.
  await storeSetting(runtime.db, "keyCheck", runtime.vault.keyCheck);
  await webServer(address);
  runtime.log.info({ url: runtime.settings.url, engine: runtime.engine }, "Started");
  onShutdown(() => runtime.log.info("Stopping"));
  const link = await createFirstAdminLink(runtime);
  const invitation = link ? `\nCreate the first admin with this one-time link:\n  ${link}\n` : "";
  console.log(`\nWheelhouse is running at ${runtime.settings.url}\n${invitation}`);
}

async function addLocalOpencode(runtime: Runtime, dataDir: string, env: Environment): Promise<void> {
  const local = await findOrStartOpencode(dataDir, env, console.log);
  if (local.stop) onShutdown(local.stop);
  if (local.stop || local.isService) runtime.fleet.knowOnDisk(local.connection.url);
  const name = local.data === "user" ? hostname() : `${hostname()} (built in)`;
  await registerLocalServer(runtime, local.data, { name, ...local.connection });
  if (!local.isService) return;

  let current = local.connection;
  async function followService(): Promise<void> {
    const service = await findService(env);
    if (!service || isDeepStrictEqual(service, current)) return;
    current = service;
    runtime.fleet.knowOnDisk(service.url);
    await registerLocalServer(runtime, local.data, { name, ...service });
    await runtime.fleet.reload();
  }
  const timer = setInterval(() => followService().catch((err) => runtime.log.error({ err })), serviceCheckMs);
  onShutdown(() => clearInterval(timer));
}

async function start(options: ServeOptions, env: Environment, webServer: WebServer): Promise<void> {
  // Resolved now, because Next changes the working directory.
  const dataDir = resolve(options.dataDir);
  // A log on a full disk loses its lines. Unheard, that would end the process.
  process.stderr.on("error", () => {});
  await checkAddress(options);
  const runtime = await openRuntime(env, dataDir, options);
  for (const url of options.opencode) await registerTeamServer(runtime, { url, ...loginFrom(env) });
  if (options.discover && options.opencode.length === 0 && !env.DATABASE_URL) {
    await addLocalOpencode(runtime, dataDir, env).catch((error) => {
      console.error(
        `${messageOf(error)} Wheelhouse starts without a local opencode; add a server under Settings.`,
      );
    });
  }
  await openDoors(runtime, options, webServer);
}

export const serve: typeof start = (...args) =>
  start(...args).catch((error) => Promise.reject(describeStorageFailure(error) ?? error));

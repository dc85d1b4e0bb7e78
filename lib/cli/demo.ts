import { mkdtemp, realpath, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import which from "which";
import { AppError } from "@/lib/contracts/errors";
import { seedDefinitions } from "@/lib/demo/definitions";
import { seedHistory, startOnHistory } from "@/lib/demo/history/seed-history";
import { startLiveAgents } from "@/lib/demo/live-agents";
import { startScriptedModel } from "@/lib/demo/scripted-model";
import { seedTeamwork } from "@/lib/demo/teamwork";
import type { Environment } from "@/lib/local/environment";
import { registerTeamServer } from "@/lib/server/servers/startup-servers";
import { openDoors, openRuntime } from "./serve";
import { type Address, checkAddress } from "./settings";
import { onShutdown } from "./shutdown";
import type { WebServer } from "./web-server";

export async function runDemo(address: Address, env: Environment, webServer: WebServer): Promise<void> {
  if (!(await which("git", { nothrow: true }))) throw new AppError("invalid", "The demo needs git on PATH.");
  await checkAddress(address);
  const root = await realpath(await mkdtemp(join(tmpdir(), "wheelhouse-demo-")));
  onShutdown(() => rm(root, { recursive: true, force: true, maxRetries: 3 }));
  // Nothing else of the user's settings applies: above all, not their database.
  const { WHEELHOUSE_ADMIN_TOKEN, WHEELHOUSE_PUBLIC_URL } = env;
  const runtime = await openRuntime(
    { WHEELHOUSE_ADMIN_TOKEN, WHEELHOUSE_PUBLIC_URL },
    join(root, "wheelhouse"),
    address,
  );

  console.log(`Setting up the demo in ${root}, which is deleted when you stop it.`);
  const model = await startScriptedModel();
  await seedHistory(root, model.baseUrl, { sessions: 400, seed: 1 });
  await seedDefinitions(root);
  const sandbox = await startOnHistory(1, root, model.baseUrl);
  onShutdown(sandbox.stop);
  onShutdown(await startLiveAgents(sandbox, model));
  runtime.fleet.knowOnDisk(sandbox.connection.url);
  await registerTeamServer(runtime, sandbox.connection, "Demo server");
  await openDoors(runtime, address, webServer);
  seedTeamwork(runtime, model).catch((err) => runtime.log.error({ err }, "Could not finish the demo's data"));
}

import { setMaxListeners } from "node:events";
import { pino } from "pino";
import { createAttempts } from "./accounts/attempts";
import { createAuth, createProviderAuth } from "./accounts/create-auth";
import { watchBudgets } from "./budgets/watch-budgets";
import { type DatabaseLocation, openDatabase } from "./db/open-database";
import { createShelves } from "./definitions/shelves";
import { watchReloads } from "./definitions/watch-reloads";
import { createLocalBus } from "./live/bus";
import { createStreamingText } from "./live/streaming-text";
import { createMasker } from "./masking/masker";
import { startCourier } from "./notices/courier";
import { derivePushKeys } from "./notices/push";
import type { Runtime, Settings } from "./runtime";
import { watchDrafts } from "./shares/drafts";
import { createFleet } from "./sync/fleet";
import { createRightOfWay } from "./sync/right-of-way";
import { createVault, deriveKey } from "./vault";

export interface RuntimeOptions extends Settings {
  database: DatabaseLocation;
  secret: string;
}

/** Syncing begins with the first `fleet.reload()`. */
export async function startRuntime({ database, secret, ...settings }: RuntimeOptions) {
  const store = await openDatabase(database);
  const masker = createMasker([], deriveKey(secret, "fingerprint"));
  const log = pino({ base: undefined, hooks: { streamWrite: masker.text } }, process.stderr);
  const bus = createLocalBus();
  const services = {
    ...store,
    bus,
    masker,
    log,
    streamingText: createStreamingText(bus),
    rightOfWay: createRightOfWay(),
  };
  const vault = createVault(secret);
  const closing = new AbortController();
  // Every open tab listens.
  setMaxListeners(0, closing.signal);

  const runtime: Runtime = {
    ...services,
    settings,
    vault,
    pushKeys: derivePushKeys(secret),
    auth: createAuth(services, secret, settings.url),
    providerAuth: createProviderAuth(services, secret, settings),
    attempts: createAttempts(),
    fleet: createFleet(
      services,
      vault,
      [secret, settings.adminToken ?? "", settings.oidc?.clientSecret ?? ""],
      closing.signal,
    ),
    shelves: createShelves(services),
    closing: closing.signal,
  };

  const stopCourier = startCourier(runtime);
  const stopBudgets = watchBudgets(runtime);
  const stopReloads = watchReloads(runtime);
  const stopDrafts = watchDrafts(runtime);

  async function close(): Promise<void> {
    closing.abort();
    await Promise.all([runtime.fleet.stop(), stopCourier(), stopBudgets(), stopReloads(), stopDrafts()]);
    await store.db.destroy();
  }
  return { runtime, close };
}

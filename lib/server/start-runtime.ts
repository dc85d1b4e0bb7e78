import { setMaxListeners } from "node:events";
import { hostname } from "node:os";
import { pino } from "pino";
import QuickLRU from "quick-lru";
import { createAttempts } from "./accounts/attempts";
import { createAuth, createProviderAuth } from "./accounts/create-auth";
import { watchBudgets } from "./budgets/watch-budgets";
import { createLoneCluster } from "./cluster/cluster";
import { openPostgresCluster } from "./cluster/postgres-cluster";
import { type DatabaseLocation, openDatabase } from "./db/open-database";
import { createShelves } from "./definitions/shelves";
import { watchReloads } from "./definitions/watch-reloads";
import { createTraffic } from "./http/traffic";
import { createStreamingText } from "./live/streaming-text";
import { createMasker } from "./masking/masker";
import { startCourier } from "./notices/courier";
import { derivePushKeys } from "./notices/push";
import { watchRetention } from "./retention/retention";
import type { Runtime, Settings } from "./runtime";
import { watchDrafts } from "./shares/drafts";
import { createStorageWatch } from "./storage-watch";
import { createFleet } from "./sync/fleet";
import { createRightOfWay } from "./sync/right-of-way";
import { createVault, deriveKey } from "./vault";

export interface RuntimeOptions extends Settings {
  database: DatabaseLocation;
  secret: string;
  logLevel?: string;
}

/** Syncing begins with the first `fleet.reload()`. */
export async function startRuntime({ database, secret, logLevel = "warn", ...settings }: RuntimeOptions) {
  const store = await openDatabase(database);
  const masker = createMasker([], deriveKey(secret, "fingerprint"));
  const log = pino(
    {
      level: logLevel,
      base: { host: hostname(), pid: process.pid },
      formatters: { level: (level) => ({ level }) },
      timestamp: pino.stdTimeFunctions.isoTime,
      hooks: { streamWrite: masker.text },
    },
    process.stderr,
  );
  const vault = createVault(secret);
  const cluster =
    database.engine === "postgres"
      ? await openPostgresCluster(database.url, store.db, vault, log)
      : createLoneCluster();
  const { bus } = cluster;
  const closing = new AbortController();
  // Every call to a workspace listens.
  setMaxListeners(0, closing.signal);
  const services = {
    ...store,
    bus,
    masker,
    log,
    vault,
    cluster,
    closing: closing.signal,
    streamingText: createStreamingText(bus),
    rightOfWay: createRightOfWay(),
    storage: createStorageWatch(store.db, cluster, log, closing.signal),
  };

  const runtime: Runtime = {
    ...services,
    settings,
    traffic: createTraffic(),
    pushKeys: derivePushKeys(secret),
    auth: createAuth(services, secret, settings.url),
    providerAuth: createProviderAuth(services, secret, settings),
    attempts: createAttempts(),
    knownCookies: new QuickLRU({ maxSize: 2000 }),
    fleet: createFleet(services, [secret, settings.adminToken ?? "", settings.oidc?.clientSecret ?? ""]),
    shelves: createShelves(services),
  };

  const chores = [startCourier, watchBudgets, watchReloads, watchDrafts, watchRetention].map((start) =>
    start(runtime),
  );

  async function close(): Promise<void> {
    await runtime.traffic.drain();
    closing.abort();
    await Promise.all([runtime.fleet.stop(), runtime.storage.untilMended(), ...chores.map((stop) => stop())]);
    await cluster.close();
    await store.db.destroy();
  }
  return { runtime, close };
}

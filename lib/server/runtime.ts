import { AppError } from "@/lib/contracts/errors";
import type { Actor } from "@/lib/contracts/roles";
import type { Attempts } from "./accounts/attempts";
import type { Auth } from "./accounts/create-auth";
import type { OidcSettings } from "./accounts/single-sign-on";
import type { Cluster } from "./cluster/cluster";
import type { ServerRow } from "./db/schema";
import type { Shelves } from "./definitions/shelves";
import type { Traffic } from "./http/traffic";
import type { PushKeys } from "./notices/push";
import type { Fleet } from "./sync/fleet";
import type { SyncServices } from "./sync/link";
import type { Vault } from "./vault";

export interface Settings {
  /** Where people open Wheelhouse. */
  url: string;
  adminToken: string | undefined;
  oidc?: OidcSettings;
}

/** Everything that lives as long as the process. */
export interface Runtime extends SyncServices {
  settings: Settings;
  vault: Vault;
  pushKeys: PushKeys;
  auth: Auth;
  providerAuth(): Promise<Auth>;
  attempts: Attempts;
  knownCookies: Map<string, { id: string; expiresAt: Date }>;
  fleet: Fleet;
  shelves: Shelves;
  cluster: Cluster;
  traffic: Traffic;
  /** Aborts once the last requests have been served. */
  closing: AbortSignal;
}

/** What every service takes: nothing is read or done except on somebody's behalf. */
export interface Context extends Runtime {
  actor: Actor;
}

export interface MachineContext extends Runtime {
  machine: ServerRow;
}

// The command line builds the runtime and Next's bundles use it. They share no modules, only globals.
const shared = globalThis as { wheelhouse?: Runtime };

export function shareRuntime(runtime: Runtime): void {
  shared.wheelhouse = runtime;
}

export function getRuntime(): Runtime {
  const runtime = shared.wheelhouse;
  if (!runtime || runtime.traffic.draining.aborted)
    throw new AppError("unavailable", "Wheelhouse is not running.");
  return runtime;
}

import type { Logger } from "pino";
import { isAppError } from "@/lib/contracts/errors";
import { findSession, storeSessions } from "../archive/store-sessions";
import type { Store } from "../db/helpers";
import type { SessionRow } from "../db/schema";
import type { Bus } from "../live/bus";
import type { StreamingText } from "../live/streaming-text";
import type { Masker } from "../masking/masker";
import type { Adapter } from "../opencode/adapter";
import type { StorageWatch } from "../storage-watch";
import type { RightOfWay } from "./right-of-way";

export interface SyncServices extends Store {
  bus: Bus;
  streamingText: StreamingText;
  rightOfWay: RightOfWay;
  masker: Masker;
  log: Logger;
  storage: StorageWatch;
}

/** One unbroken connection to one server. A reconnect makes a new link and starts by catching up. */
export interface Link extends SyncServices {
  serverId: string;
  adapter: Adapter;
  signal: AbortSignal;
  /** Tells open tabs. Bursts are thinned out. */
  announce(topic: "sessions" | "usage" | "requests" | "definitions"): void;
  readAgain(opencodeId: string): void;
}

/** Reads a session's record and stores it, after any ancestors that we have not met yet. */
export async function refreshSession(link: Link, opencodeId: string) {
  const remote = await link.adapter.getSession(opencodeId);
  if (remote.parentId) await ensureSession(link, remote.parentId);
  const { changedAny } = await storeSessions(link, link.serverId, [remote]);
  if (changedAny) link.announce("sessions");
  return remote;
}

/** The stored session, fetched first if it is new. Undefined if the server cannot give it either. */
export async function ensureSession(link: Link, opencodeId: string): Promise<SessionRow | undefined> {
  const known = await findSession(link.db, link.serverId, opencodeId);
  if (known) return known;
  await refreshSession(link, opencodeId).catch((error) => {
    if (!isAppError(error, "not_found", "refused")) throw error;
  });
  return findSession(link.db, link.serverId, opencodeId);
}

export function announceMessages(
  { bus, serverId }: Link,
  { id, rootId }: SessionRow,
  finished?: string[],
): void {
  bus.publish({ type: "messages", serverId, sessionId: id, rootId, finished });
}

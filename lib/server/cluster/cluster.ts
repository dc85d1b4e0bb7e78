import pLimit, { type LimitFunction } from "p-limit";
import { AppError } from "@/lib/contracts/errors";
import { type Bus, createLocalBus } from "../live/bus";

/** Something to be done for one server, by whichever replica syncs it. */
export interface Errand {
  serverId: string;
  method: string;
  args: unknown[];
}

/** The part of a replica that syncs servers. */
export interface Member {
  /** Is to call `claim`, and sync exactly what that returns. */
  review(): Promise<void>;
  /** Only for a server that it syncs. */
  run(errand: Errand): Promise<unknown>;
}

/** All the Wheelhouse processes on one database. */
export interface Cluster {
  bus: Bus;
  /** From here on, this process takes its share of the servers. */
  join(member: Member): Promise<void>;
  /** Those of these servers that this replica is to sync. It keeps any others until `release`. */
  claim(serverIds: string[]): Promise<string[]>;
  /** Once their watchers have stopped. */
  release(serverIds: string[]): Promise<void>;
  /** Rejects with `unreachable` if no replica syncs that server, or if the one that does goes away. */
  forward(errand: Errand): Promise<unknown>;
  /** Steps of one name take turns, on whatever replica. */
  inTurn<Result>(name: string, step: () => Promise<Result>): Promise<Result>;
  isConnected(): boolean;
  close(): Promise<void>;
}

export function createTurns(): Cluster["inTurn"] {
  const turns = new Map<string, LimitFunction>();
  return (name, step) => {
    const limit = turns.get(name) ?? pLimit(1);
    turns.set(name, limit);
    return limit(step);
  };
}

/** SQLite serves one process. */
export function createLoneCluster(): Cluster {
  return {
    bus: createLocalBus(),
    join: async () => {},
    claim: async (serverIds) => serverIds,
    release: async () => {},
    forward: () => Promise.reject(outOfReach()),
    inTurn: createTurns(),
    isConnected: () => true,
    close: async () => {},
  };
}

export const outOfReach = () =>
  new AppError("unreachable", "The server is out of reach, so nothing was sent; try again once it is back.");

import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "kysely";
import type { Logger } from "pino";
import { AppError, isAppError } from "@/lib/contracts/errors";
import type { Cluster } from "./cluster/cluster";
import type { Db } from "./db/schema";

const probeEveryMs = 1000;
// A small write can still fit where the one that failed does not.
const probeBytes = 256 * 1024;

export const databaseIsAway = () =>
  new AppError("unavailable", "Wheelhouse's database does not answer; try again once it is back.");

const databaseIsFull = () =>
  new AppError(
    "unavailable",
    "Wheelhouse cannot write to its database, whose disk is full or failing; make room there.",
  );

interface DriverError extends Error {
  code?: string;
  /** SQLite's, whose lowest byte is the kind. */
  errcode?: number;
}

/** SQLITE_IOERR, which an exceeded quota gives too, SQLITE_FULL, and PostgreSQL's disk_full. */
const isFull = ({ errcode = 0, code }: DriverError) => [10, 13].includes(errcode & 0xff) || code === "53100";

/** The network's codes, PostgreSQL's for a server that stops or starts, and the words of pg, which has no codes. */
const isAway = ({ code = "", message }: DriverError) =>
  /^(ECONN(REFUSED|RESET)|EPIPE|ETIMEDOUT|EHOSTUNREACH|ENOTFOUND|EAI_AGAIN|57P0[1-3]|08\d{3})$/.test(code) ||
  /^Connection terminated|is not queryable$|^timeout exceeded when trying to connect/.test(message);

/** If it is the database that failed, the sentence that says so. */
export function describeStorageFailure(error: unknown): AppError | undefined {
  if (!(error instanceof Error)) return undefined;
  if (isFull(error)) return databaseIsFull();
  return isAway(error) ? databaseIsAway() : undefined;
}

export type StorageWatch = ReturnType<typeof createStorageWatch>;

/** Knows, in memory, that the database takes no writes: that is the one thing which cannot be stored. */
export function createStorageWatch(db: Db, { bus, isConnected }: Cluster, log: Logger, closing: AbortSignal) {
  let problem: AppError | undefined;
  let probing: Promise<void> | undefined;

  async function probe(): Promise<void> {
    await sql`insert into settings (name, value) values ('probe', ${randomBytes(probeBytes / 2).toString("hex")})
      on conflict (name) do update set value = excluded.value`.execute(db);
    await sql`delete from settings where name = 'probe'`.execute(db);
    problem = undefined;
  }

  async function probeUntilMended(): Promise<void> {
    // This event makes every tab read everything again.
    bus.publish({ type: "access" });
    while (problem) {
      if (!(await sleep(probeEveryMs, true, { signal: closing }).catch(() => false))) return;
      await probe().catch((error) => (problem = describeStorageFailure(error) ?? problem));
    }
    probing = undefined;
    log.info("The database takes writes again");
    bus.publish({ type: "access" });
  }

  return {
    problem: () => problem,
    /** If it is the database that failed, takes note of that and returns the sentence that says so. */
    explain(error: unknown): AppError | undefined {
      if (isAppError(error)) return undefined;
      // better-auth keeps the cause of a failed query to itself.
      const failure = describeStorageFailure(error) ?? (isConnected() ? undefined : databaseIsAway());
      if (!failure) return undefined;
      if (!problem) log.error({ err: error }, failure.message);
      problem = failure;
      probing ??= probeUntilMended();
      return failure;
    },
    /** Resolves once the database takes writes again, or Wheelhouse closes. */
    untilMended: async () => probing,
  };
}

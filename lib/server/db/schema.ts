import type { Kysely } from "kysely";
import type { Token } from "@/lib/contracts/accounts";
import type { AuditAction } from "@/lib/contracts/audit-actions";
import type { RequestStatus } from "@/lib/contracts/requests";
import type { Role } from "@/lib/contracts/roles";
import type { ServerState } from "@/lib/contracts/servers";
import type { SessionState } from "@/lib/contracts/session-states";
import type { Dialect } from "../opencode/adapter";

// Times are milliseconds since 1970 and money is billionths of a US dollar, both as integers.

/** SQLite has no booleans. */
export type Flag = 0 | 1;
export const flag = (value: unknown): Flag => (value ? 1 : 0);

export interface ServerRow {
  id: string;
  name: string;
  url: string;
  username: string;
  sealedPassword: string;
  kind: "team" | "personal";
  ownerId: string | null;
  /** JSON of the `Sharing`. */
  sharing: string;
  /** Set on the servers that start-up finds or starts, whose address changes from run to run. */
  localKey: string | null;
  version: string | null;
  state: ServerState;
  problem: string | null;
  lastContactAt: number | null;
  sessionsTotal: number;
  sessionsSynced: number;
  sessionsUnreadable: number;
  createdAt: number;
  removedAt: number | null;
}

export interface SessionRow {
  id: string;
  serverId: string;
  opencodeId: string;
  parentId: string | null;
  rootId: string;
  projectId: string;
  directory: string;
  title: string;
  agent: string | null;
  model: string | null;
  createdAt: number;
  updatedAt: number;
  archived: Flag;
  revertedFrom: string | null;
  /** Of the listed record, to skip writing one that has not changed. */
  recordHash: string;
  /** The fingerprint that the stored transcript belongs to; null until it is first read. */
  syncedFingerprint: string | null;
  problem: string | null;
  /** Rises with each change to the transcript. */
  revision: number;
  active: Flag;
  retry: string | null;
  failed: Flag;
  /** Its transcript ends in the middle of a turn, where a request may be waiting. */
  unfinished: Flag;
  goneAt: number | null;
  cost: number;
  /** JSON: the server's own total, where it can hold more than the messages do. */
  reportedSpend: string | null;
  state: SessionState;
  treeCost: number;
}

export interface MessageRow {
  id: string;
  sessionId: string;
  opencodeId: string;
  position: number;
  revision: number;
  createdAt: number;
  /** The server dropped it, as it does with a reverted turn. */
  removed: Flag;
  cost: number;
  dialect: Dialect;
  hash: string;
  /** Brotli-compressed JSON, masked, in the server's own shape. */
  body: Uint8Array;
}

export const measures = [
  "calls",
  "toolCalls",
  "errors",
  "durationMs",
  "cost",
  "input",
  "output",
  "reasoning",
  "cacheRead",
  "cacheWrite",
] as const;
export type Measures = Record<(typeof measures)[number], number>;

export const dimensions = ["serverId", "projectId", "model", "agent", "tool"] as const;
/** `tool` is empty on a model call. */
export type Dimensions = Record<(typeof dimensions)[number], string>;

export interface LedgerRow extends Dimensions, Measures {
  /** What a call has in common with its copies. */
  signature: string;
  /** opencode's id of the message, or empty while only a fork's copy has been seen. */
  source: string;
  sessionId: string;
  at: number;
}

export interface RollupRow extends Dimensions, Measures {
  /** Quarter hours since 1970: every time zone's days begin on one. */
  quarter: number;
}

export interface RequestRow {
  id: string;
  serverId: string;
  sessionId: string;
  opencodeId: string;
  /** JSON of the adapter's `RemoteRequest`. */
  remote: string;
  status: RequestStatus;
  askedAt: number;
  /** JSON of the `Decision`. */
  decision: string | null;
  decidedById: string | null;
  decidedByName: string | null;
  endedAt: number | null;
}

export interface AuditRow {
  id: string;
  at: number;
  actorId: string;
  actorName: string;
  action: AuditAction;
  serverId: string | null;
  /** JSON. */
  detail: string;
}

/** A one-time link. */
export interface LinkRow {
  id: string;
  tokenHash: string;
  purpose: "first-admin" | "invite" | "reset";
  /** Empty for the first admin, who types their own. */
  email: string;
  role: Role;
  createdById: string;
  expiresAt: number;
}

/** better-auth's own tables keep its ISO dates; only the columns that we touch are listed. */
interface AuthDates {
  createdAt: string;
  updatedAt: string;
}

export interface Tables {
  users: AuthDates & {
    id: string;
    name: string;
    email: string;
    emailVerified: Flag;
    role: Role;
    deactivatedAt: number | null;
  };
  accounts: AuthDates & {
    id: string;
    accountId: string;
    providerId: string;
    userId: string;
    password: string;
  };
  signIns: { userId: string };
  links: LinkRow;
  tokens: Token & { userId: string; tokenHash: string };
  servers: ServerRow;
  /** A project has no row of its own: it is the checkouts that share its id. */
  checkouts: { id: string; serverId: string; projectId: string; directory: string; name: string };
  sessions: SessionRow;
  messages: MessageRow;
  ledger: LedgerRow;
  usageRollups: RollupRow;
  toolRollups: RollupRow;
  requests: RequestRow;
  audit: AuditRow;
}

/** The database or a transaction. Using the outer one inside a transaction deadlocks on SQLite. */
export type Db = Kysely<Tables>;
export type Engine = "sqlite" | "postgres";

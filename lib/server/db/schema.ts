import type { Kysely } from "kysely";
import type { Token } from "@/lib/contracts/accounts";
import type { AuditAction } from "@/lib/contracts/audit-actions";
import type { Dialect } from "@/lib/contracts/dialect";
import type { ReachKind } from "@/lib/contracts/grants";
import type { AcceptLevel } from "@/lib/contracts/machine-terms";
import type { EndCause, RequestStatus } from "@/lib/contracts/request-endings";
import type { Role } from "@/lib/contracts/roles";
import type { ServerState } from "@/lib/contracts/servers";
import type { SessionState } from "@/lib/contracts/session-states";
import type { ReloadRow, RevisionRow, UseRow } from "./definition-schema";
import type { ShareTables } from "./share-schema";
import type { BudgetRow, LedgerRow, PriceRow, RollupRow } from "./usage-schema";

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
  /** Set on a connected machine, which calls us and so has no address or password. */
  accepts: AcceptLevel | null;
  /** The machine's own name for itself. */
  machineKey: string | null;
  /** Of its credential. */
  machineHash: string | null;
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
  /** opencode's id of the session that it was forked from, where the server says. */
  forkOf: string | null;
  /** We saw it begin on this server, so it is no import. */
  witnessed: Flag;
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
  /** A root session has been at work since people were last told that it ended. */
  owesNotice: Flag;
  goneAt: number | null;
  /** Its text was erased, and sync stores none again. */
  purgedAt: number | null;
  /** Its title's row in `searchDocs`. */
  searchId: number | null;
  /** Why the latest prompt came to nothing, where no message says so. */
  failure: string | null;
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
  /** The sum of the `marks` that apply. */
  marks: number;
  searchId: number | null;
  dialect: Dialect;
  /** Where its body is. */
  block: number;
  line: number;
}

interface BlockRow {
  sessionId: string;
  number: number;
  /** Compressed lines of JSON: messages, masked, in the server's own shape. */
  body: Uint8Array;
}

/** A message or, without `messageId`, a title: of a session or of a share. */
export interface SearchDocRow {
  id: number;
  sessionId: string | null;
  shareId: string | null;
  messageId: string | null;
  payer: string;
}

/** A prompt that someone sent from here. Its id is the sender's, so that sending it again does nothing. */
export interface PromptRow {
  id: string;
  /** Null until a new session has been made for it. */
  sessionId: string | null;
  personId: string;
  personName: string;
  at: number;
  /** Tells its message from one typed elsewhere. Null for a command, whose text the server makes. */
  textHash: string | null;
  /** Null until its message has been seen. */
  messageId: string | null;
  /** `unsure`: the connection broke, and the server may have it all the same. */
  state: "sending" | "sent" | "unsure" | "failed";
}

export interface RequestRow {
  id: string;
  serverId: string;
  sessionId: string;
  opencodeId: string;
  /** JSON of the adapter's `RemoteRequest`. */
  remote: string;
  action: string;
  /** What it has in common with its repeats, as a rule would spell it. */
  pattern: string | null;
  flagged: Flag;
  /** People have been told that it waits. */
  noticed: Flag;
  status: RequestStatus;
  /** Nothing that its server shows can change how it ended. */
  final: Flag;
  cause: EndCause | null;
  askedAt: number;
  endedAt: number | null;
  /** JSON of the `Decision`: ours or, without `decidedById`, what we learned of one made elsewhere. */
  decision: string | null;
  decidedAt: number | null;
  decidedById: string | null;
  decidedByName: string | null;
  byGrant: Flag;
}

export interface GrantRow {
  id: string;
  serverId: string;
  checkout: string;
  /** Null for the whole checkout. */
  rootId: string | null;
  action: string;
  reach: ReachKind;
  /** JSON of the `Steps`; for an exact grant, of the request's fingerprint alone. */
  steps: string;
  /** The same for people to read. */
  pattern: string;
  authorId: string;
  authorName: string;
  createdAt: number;
  expiresAt: number;
  uses: number;
  lastUsedAt: number | null;
  ending: "revoked" | "lapsed" | null;
  revokedBy: string | null;
}

/** A person's device, or a webhook. */
export interface ChannelRow {
  id: string;
  ownerId: string;
  kind: "push" | "json" | "slack";
  name: string;
  /** The address and its keys, as encrypted JSON. */
  sealedTarget: string;
  /** JSON of a webhook's own choice. A device follows its owner's. */
  choice: string | null;
  createdAt: number;
  lastDeliveredAt: number | null;
  problem: string | null;
}

export interface DeliveryRow {
  id: string;
  channelId: string;
  attempts: number;
  dueAt: number;
  /** JSON of the `Notice`. */
  notice: string;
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

export interface Tables extends ShareTables {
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
  signIns: { id: string; userId: string };
  links: LinkRow;
  tokens: Token & { userId: string; tokenHash: string };
  servers: ServerRow;
  machineCodes: { codeHash: string; userId: string; expiresAt: number };
  /** A project has no row of its own: it is the checkouts that share its id. */
  checkouts: { id: string; serverId: string; projectId: string; directory: string; name: string };
  sessions: SessionRow;
  messages: MessageRow;
  blocks: BlockRow;
  ledger: LedgerRow;
  rollups: RollupRow;
  prices: PriceRow;
  budgets: BudgetRow;
  requests: RequestRow;
  grants: GrantRow;
  noticeChoices: { userId: string; choice: string };
  channels: ChannelRow;
  deliveries: DeliveryRow;
  audit: AuditRow;
  revisions: RevisionRow;
  reloads: ReloadRow;
  uses: UseRow;
  searchDocs: SearchDocRow;
  prompts: PromptRow;
}

/** The database or a transaction. Using the outer one inside a transaction deadlocks on SQLite. */
export type Db = Kysely<Tables>;
export type Engine = "sqlite" | "postgres";

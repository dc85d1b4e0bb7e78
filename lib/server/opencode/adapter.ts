import type { Dialect } from "@/lib/contracts/dialect";
import type { SavedApproval } from "@/lib/contracts/grants";
import type { TextEdit } from "@/lib/contracts/live";
import type { Decision, Reply, RequestContent } from "@/lib/contracts/requests";
import type { Rule } from "@/lib/contracts/rules";
import type { Tokens } from "@/lib/contracts/usage";
import type { Assessment } from "../assessment/assess-call";
import type { Steering } from "./steering";

// The one model of opencode that the rest of Wheelhouse knows. Every id here is opencode's own,
// and every value is plain JSON.

interface Spend {
  cost: number;
  tokens: Tokens;
}

export interface RemoteSession {
  id: string;
  parentId: string | null;
  /** 1.x does not say. */
  forkOf?: string;
  title: string;
  directory: string;
  /** The top of the clone or worktree; outside git, the directory itself. */
  checkout: string;
  /** The id is the same for every clone, on both versions. Null outside git. */
  repository: { id: string; path: string } | null;
  agent: string | null;
  createdAt: number;
  updatedAt: number;
  archived: boolean;
  revertedFrom: string | null;
  /** The server's total, where it holds spend that no message shows (titles, for one). */
  total: (Spend & { countsCopies: boolean }) | null;
  /** Differs whenever the transcript may differ. */
  fingerprint: string;
}

interface Listing {
  sessions: RemoteSession[];
  unreadableIds: string[];
  /** A terminal lists only its own project, so a session that is missing may well exist. */
  isPartial?: boolean;
}

export interface RemoteMessage {
  id: string;
  createdAt: number;
  /** In the server's own shape; `readMessage` in `messages.ts` converts it. */
  body: unknown;
}

export interface RemoteMessagePage {
  /** Oldest first. */
  messages: RemoteMessage[];
  olderCursor: string | null;
}

export interface SessionAddress {
  id: string;
  directory: string;
}

interface ToolCallAddress {
  messageId: string;
  callId: string;
}

export interface RequestAddress {
  id: string;
  session: SessionAddress;
  call: ToolCallAddress | null;
}

interface ListedRequest extends RequestAddress {
  kind: RequestContent["kind"];
}

/** As its server reports it. */
export interface RawRequest extends RequestAddress {
  content: RequestContent;
  /** What opencode matched its rules against. */
  resources: string[];
  /** The tool's arguments, as far as the request itself names them. */
  stated?: Record<string, string | undefined>;
}

/** What grants are matched against. It is worked out before masking, and holds no secret. */
export interface Claim extends Omit<Assessment, "risks"> {
  checkout: string;
  fingerprint: string;
}

/** With all that a person needs to decide, and masked. */
export interface RemoteRequest extends RequestAddress {
  content: RequestContent;
  agent: string | null;
  /** When its tool call began, by the server's clock. */
  startedAt: number | null;
  /** Null if no grant may answer it. */
  claim: Claim | null;
}

export interface Surroundings {
  checkout: string;
  rulesByAgent: Record<string, Rule[]>;
  sessionRules: Rule[];
}

export interface Activity {
  /** The provider error being retried, if any. */
  retry: string | null;
}

export type RemoteEvent =
  | { type: "connected" }
  | { type: "heartbeat" }
  | { type: "session-changed"; sessionId: string; messageId?: string }
  | { type: "history-rewritten"; sessionId: string }
  | { type: "session-deleted"; sessionId: string }
  | { type: "activity"; sessionId: string; activity: Activity | null }
  | { type: "turn-failed"; sessionId: string; reason: string }
  | { type: "request-coming"; askerId: string }
  | { type: "request-asked"; request: RemoteRequest }
  | { type: "request-answered"; askerId: string; requestId: string; decision: Decision["decision"] }
  | { type: "requests-in-doubt" }
  | { type: "definitions-changed" }
  | { type: "command-ran"; sessionId: string; messageId: string; name: string }
  | ({ type: "text"; sessionId: string } & TextEdit);

/** What a version's own adapter emits: text arrives raw, and `withMasking` turns it into `text` edits. */
export type RawEvent =
  | Exclude<RemoteEvent, { type: "text" | "request-asked" }>
  | { type: "request-asked"; request: RawRequest }
  | ({ sessionId: string; messageId: string; partId: string } & (
      | { type: "text-started" | "text-ended" }
      | { type: "text-delta"; delta: string }
    ));

interface Routes<Event> extends Steering {
  readonly dialect: Dialect;
  readonly version: string;
  /** Calls back in order, from `connected` on, and rejects when the stream ends or falls silent. */
  follow(onEvent: (event: Event) => void): Promise<never>;
  /** All sessions or, with `since`, at least those updated from then on. */
  listSessions(since?: number): Promise<Listing>;
  getSession(id: string): Promise<RemoteSession>;
  listMessages(sessionId: string, page: { limit: number; cursor?: string }): Promise<RemoteMessagePage>;
  getMessage(sessionId: string, messageId: string): Promise<RemoteMessage>;
  /** The sessions at work in these directories (and perhaps elsewhere), by id. */
  listActivity(directories: string[]): Promise<Record<string, Activity>>;
  reply(request: RequestAddress & { content: RequestContent }, reply: Reply): Promise<void>;
  /** Clears away a dead request. On 1.x that rejects the session's other requests too, so it must be idle. */
  discard(request: RemoteRequest, cause: "aborted" | "deleted"): Promise<void>;
  /** Those that the server itself keeps. 1.x has no way to list them. */
  listSavedApprovals(): Promise<SavedApproval[]>;
  revokeSavedApproval(id: string): Promise<void>;
}

/** What each version implements. */
export interface RawAdapter extends Routes<RawEvent> {
  listRequests(session: SessionAddress): Promise<RawRequest[]>;
  readSurroundings(session: SessionAddress): Promise<Surroundings>;
}

export interface Adapter extends Routes<RemoteEvent> {
  /** What the server lists for a session at work. It may list dead requests: see `readFate`. */
  listRequests(session: SessionAddress): Promise<ListedRequest[]>;
  readRequest(listed: RequestAddress): Promise<RemoteRequest | undefined>;
}

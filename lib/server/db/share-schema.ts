import type { Reviewer, Thread } from "@/lib/contracts/shares";
import type { Flag } from "./schema";

export interface ShareRow {
  id: string;
  ownerId: string;
  ownerName: string;
  /** Null for a file. */
  sessionId: string | null;
  /** A preview, which only its owner sees. */
  isDraft: Flag;
  /** The share that a preview will replace. */
  replaces: string | null;
  /** The whole team reads it, and not only its `shareReaders`. */
  everyone: Flag;
  title: string;
  project: string | null;
  revision: number;
  createdAt: number;
  updatedAt: number;
  /** Stands for opencode's id of the session. */
  sourceId: string;
  /** The time of the last message in its range of turns. */
  sourceUpdatedAt: number;
  linkHash: string | null;
  sealedLink: string | null;
  linkExpiresAt: number | null;
  /** JSON of the `Redactions`, encrypted because masks are the very texts to hide. */
  sealedEdits: string;
  /** JSON of the `Snapshot`. */
  snapshot: string;
}

/** Holds only what readers get. */
export interface ShareMessageRow {
  shareId: string;
  id: string;
  /** Empty in the session itself. */
  subagent: string;
  position: number;
  changesFiles: Flag;
  /** Compressed JSON of the `CopiedMessage`. */
  body: Uint8Array;
}

/** The first of a thread has the thread's id, and holds what concerns all of it. */
export interface CommentRow {
  id: string;
  shareId: string;
  threadId: string;
  authorId: string;
  authorName: string;
  at: number;
  body: string;
  /** JSON. */
  anchor: string | null;
  verdict: Thread["verdict"];
  resolvedBy: string | null;
  sentAt: number | null;
}

export interface ShareTables {
  shares: ShareRow;
  /** A preview's unmasked copy, so that an edit can be undone. It is erased on publishing. */
  shareSources: { shareId: string; allTurns: string; maskCounts: string; body: Uint8Array };
  shareMessages: ShareMessageRow;
  shareReaders: { shareId: string; userId: string };
  reviewers: { shareId: string; userId: string; name: string; state: Reviewer["state"]; revision: number };
  comments: CommentRow;
  settings: { name: "publicLinks" | "retentionDays" | "keyCheck"; value: string };
}

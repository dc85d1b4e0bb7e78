import type { Kind } from "@/lib/contracts/definitions/paths";
import type { Revision } from "@/lib/contracts/definitions/shapes";

/** A text that a definition file once had. A deletion holds the text that was deleted. */
export interface RevisionRow extends Omit<Revision, "author"> {
  /** A checkout's id, or that of a server's global directory. */
  placeId: string;
  kind: Kind;
  name: string;
  authorName: string | null;
  /** The file as it was, secrets included, in base64 and encrypted. */
  sealedBytes: string;
}

/** Saved changes that an opencode 1 has yet to load. */
export interface ReloadRow {
  placeId: string;
  serverId: string;
  /** The first and the latest of those changes. */
  since: number;
  changedAt: number;
  authorId: string;
  authorName: string;
  /** Why it will not happen by itself. The next save tries again. */
  held: string | null;
}

/** The ledger's row for a command that ran or a skill that was loaded. */
export interface UseRow {
  id: string;
  sessionId: string;
  kind: Kind;
  name: string;
  at: number;
}

import { isAppError } from "@/lib/contracts/errors";
import type { RawAdapter, RemoteMessagePage } from "./adapter";
import { unexpectedShape } from "./transport";

/** A page of a transcript, with fewer messages than asked for if they are too large together. */
export async function readPage(
  raw: RawAdapter,
  sessionId: string,
  { limit, cursor }: { limit: number; cursor?: string },
): Promise<RemoteMessagePage> {
  try {
    const page = await raw.listMessages(sessionId, { limit, cursor });
    // Whoever followed it would never get to the end.
    if (cursor && page.olderCursor === cursor) throw unexpectedShape("a transcript");
    return page;
  } catch (error) {
    if (limit === 1 || !isAppError(error, "too_large")) throw error;
    return readPage(raw, sessionId, { limit: Math.ceil(limit / 8), cursor });
  }
}

import { isAppError } from "@/lib/contracts/errors";
import { findSession, updateSessions } from "../archive/store-sessions";
import {
  findStoredMessages,
  type PackedMessage,
  packMessage,
  storeTranscript,
} from "../archive/store-transcript";
import { write } from "../db/helpers";
import type { SessionRow } from "../db/schema";
import { noticeEndOfTurn } from "../notices/queue-notice";
import type { RemoteSession } from "../opencode/adapter";
import { isTimeout } from "../opencode/transport";
import { announceMessages, type Link, refreshSession } from "./link";

export interface TranscriptJob {
  opencodeId: string;
  /** Events may have been missed, so all of it is read. */
  whole: boolean;
  /** Messages that events have named since the last read. */
  changedMessages: Set<string>;
  /** The record from a listing, which spares a request. */
  listed?: RemoteSession;
}

const pageSize = 200;
const tailSize = 4;

async function readWhole({ adapter }: Link, session: SessionRow): Promise<PackedMessage[]> {
  const pages: PackedMessage[][] = [];
  let cursor: string | undefined;
  do {
    const page = await adapter.listMessages(session.opencodeId, { limit: pageSize, cursor });
    pages.push(page.messages.map((message) => packMessage(session, adapter.dialect, message)));
    cursor = page.olderCursor ?? undefined;
  } while (cursor);
  return pages.reverse().flat();
}

/** The newest messages and any older ones that changed; undefined if they do not join on to what is stored. */
async function readTail({ adapter, db }: Link, session: SessionRow, job: TranscriptJob) {
  const { messages } = await adapter.listMessages(session.opencodeId, { limit: tailSize });
  const newest = messages.map(({ id }) => id);
  const older = [...job.changedMessages].filter((id) => !newest.includes(id));
  if (newest.length === 0 || older.length > tailSize) return undefined;

  const stored = await findStoredMessages(db, session.id, [...older, ...newest]);
  const overlap = newest.findLastIndex((id) => stored.has(id)) + 1;
  if (overlap === 0 || ![...older, ...newest.slice(0, overlap)].every((id) => stored.has(id)))
    return undefined;

  try {
    const changed = await Promise.all(older.map((id) => adapter.getMessage(session.opencodeId, id)));
    return [...changed, ...messages].map((message) => packMessage(session, adapter.dialect, message));
  } catch (error) {
    if (isAppError(error, "not_found")) return undefined;
    throw error;
  }
}

async function readAndStore(link: Link, job: TranscriptJob): Promise<void> {
  const remote = job.listed ?? (await refreshSession(link, job.opencodeId));
  const session = await findSession(link.db, link.serverId, job.opencodeId);
  if (!session) return;

  const canFollow = !job.whole && session.syncedFingerprint !== null && session.problem === null;
  const tail = canFollow ? await readTail(link, session, job) : undefined;
  const messages = tail ?? (await readWhole(link, session));
  const changed = await storeTranscript(link, session, { remote, messages, extent: tail ? "tail" : "whole" });

  if (session.owesNotice && !session.active)
    await noticeEndOfTurn(link, session.id, messages.findLast(({ model }) => model)?.stopped === true);
  // An undo changes how messages show without changing them or, on its own, the fingerprint.
  const finished = messages.filter((each) => each.finished && link.streamingText.has(each.row.id));
  announceMessages(
    link,
    session,
    finished.map(({ row }) => row.id),
  );
  if (!changed && session.syncedFingerprint === remote.fingerprint && session.problem === null) return;
  link.announce("usage");
  link.announce("sessions");
}

function problemOf(error: unknown): string {
  if (isTimeout(error)) return "Its server did not send it within a minute.";
  return isAppError(error) ? error.message : "Wheelhouse could not store it; its log has the cause.";
}

/** Brings one transcript up to date. Returns false if it is unreadable, which is recorded and stops nothing. */
export async function syncTranscript(link: Link, job: TranscriptJob): Promise<boolean> {
  try {
    await readAndStore(link, job);
    return true;
  } catch (error) {
    // A server that hangs altogether is caught by its silence, or by its next listing.
    const isServerLost = isAppError(error, "unreachable", "wrong_password") && !isTimeout(error);
    if (link.signal.aborted || isServerLost) throw error;
    // No fault of this session, which is read again once the database is back.
    if (link.storage.explain(error)) throw error;
    // Deleted meanwhile: its event or the next complete listing says so.
    if (isAppError(error, "not_found")) return true;
    if (!isAppError(error))
      link.log.error({ err: error, session: job.opencodeId }, "Could not store a transcript");
    const problem = problemOf(error);
    const session = await findSession(link.db, link.serverId, job.opencodeId);
    if (session) {
      await write(link, (trx) => updateSessions(trx, [session.id], { problem }));
      announceMessages(link, session);
    }
    return false;
  }
}

import {
  listActiveSessions,
  listPresentSessions,
  listUnfinishedSessions,
  markGone,
  storeSessions,
} from "../archive/store-sessions";
import type { Link } from "./link";
import type { TranscriptQueue } from "./transcript-queue";

// On 1.x, another process on the same data makes changes that send no event and need not move any time.
const completeEveryMs = 2 * 60_000;
// Covers a record that was stamped just before, but committed just after, the last listing.
const overlapMs = 60_000;
const watchUnfinishedMs = { often: 15 * 60_000, seldom: 24 * 60 * 60_000 };

/** Compares the server's session list with the archive, and queues the transcripts that differ. */
export function createSessionReconciler(link: Link, queue: TranscriptQueue) {
  const { adapter, db, serverId } = link;
  const touched = new Set<string>();
  let newestUpdate = 0;
  let completeAt = 0;
  let present = new Set<string>();
  let unreadable = 0;

  async function markMissing(knownBefore: { id: string; opencodeId: string }[]) {
    const missing = knownBefore.filter(
      ({ opencodeId }) => !present.has(opencodeId) && !touched.has(opencodeId),
    );
    if (missing.length === 0) return;
    await markGone(
      link,
      missing.map(({ id }) => id),
    );
    link.announce("sessions");
  }

  return {
    /** An event is newer than any listing under way, which must then leave this session alone. */
    touch: (opencodeId: string) => void touched.add(opencodeId),
    counts: () => ({ total: present.size, unreadable }),

    /** Returns the directories where something changed, the latest first. */
    async reconcile(): Promise<string[]> {
      const first = completeAt === 0;
      const complete = Date.now() - completeAt > completeEveryMs;
      const knownBefore = complete ? await listPresentSessions(db, serverId) : [];
      const atWork = new Set((await listActiveSessions(db, serverId)).map((session) => session.opencodeId));
      // Events keep these up to date for as long as the stream holds.
      const followed = (id: string) => !first && (touched.has(id) || atWork.has(id));

      touched.clear();
      const {
        sessions: listed,
        unreadableIds,
        isPartial,
      } = await adapter.listSessions(complete ? undefined : newestUpdate - overlapMs);
      const { outdated, changedAny } = await storeSessions(
        link,
        serverId,
        listed.filter(({ id }) => !followed(id)),
      );
      if (changedAny) link.announce("sessions");
      for (const { updatedAt } of listed)
        newestUpdate = Math.max(newestUpdate, Math.min(updatedAt, Date.now()));
      if (complete) present = new Set(unreadableIds);
      for (const { id } of listed) present.add(id);
      if (complete) {
        if (!isPartial) await markMissing(knownBefore);
        completeAt = Date.now();
        unreadable = unreadableIds.length;
      }

      // A turn that was under way when we lost contact can have moved on without changing its fingerprint.
      if (first) for (const opencodeId of atWork) queue.addChanged(opencodeId, { whole: true });
      const queued = queue.addOutdated(outdated);
      // So can a turn in another process, which sends no events at all. Its end is read again for a while.
      const since = Date.now() - (complete ? watchUnfinishedMs.seldom : watchUnfinishedMs.often);
      for (const { opencodeId, updatedAt } of await listUnfinishedSessions(db, serverId)) {
        if (updatedAt > since && !atWork.has(opencodeId)) queue.addChanged(opencodeId, {});
      }
      return [...new Set(queued.map(({ directory }) => directory))];
    },
  };
}

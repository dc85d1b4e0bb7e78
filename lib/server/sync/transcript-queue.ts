import type { RemoteSession } from "../opencode/adapter";
import type { TranscriptJob } from "./read-transcript";
import type { RightOfWay } from "./right-of-way";

// A model call ends in a burst of events, and one read serves them all.
const burstMs = 15;
const retryUnreadableMs = 5 * 60_000;

export type TranscriptQueue = ReturnType<typeof createTranscriptQueue>;

/**
 * Decides which transcript to read next. One that an event names is read right after its burst, beside the backlog,
 * and no session is read twice at the same time.
 */
export function createTranscriptQueue(
  read: (job: TranscriptJob) => Promise<boolean>,
  way: RightOfWay,
  onError: (error: unknown) => void,
) {
  const backlog = new Map<string, RemoteSession>();
  const urgent = new Map<string, TranscriptJob>();
  const reading = new Map<string, Promise<void>>();
  const unreadable = new Map<string, { fingerprint: string | undefined; retryAt: number }>();
  /** Those who wait for the next read of a session to end. */
  const waiting = new Map<string, (() => void)[]>();
  let wholeReads = 0;
  let running = false;
  let stopped = false;
  let timer: NodeJS.Timeout | undefined;

  function begin(job: TranscriptJob): void {
    const { opencodeId, listed, whole } = job;
    backlog.delete(opencodeId);
    urgent.delete(opencodeId);
    const waiters = waiting.get(opencodeId) ?? [];
    waiting.delete(opencodeId);
    if (whole) wholeReads++;
    const done = read(job)
      .then((readable) => {
        const failure = { fingerprint: listed?.fingerprint, retryAt: Date.now() + retryUnreadableMs };
        if (readable) unreadable.delete(opencodeId);
        else unreadable.set(opencodeId, failure);
        // A listing during a long read has queued it again.
        if (!readable && backlog.get(opencodeId)?.fingerprint === failure.fingerprint)
          backlog.delete(opencodeId);
      }, onError)
      .finally(() => {
        if (whole) wholeReads--;
        reading.delete(opencodeId);
        for (const release of waiters) release();
        pump();
      });
    reading.set(opencodeId, done);
  }

  function pumpAfter(ms: number): void {
    timer ??= setTimeout(() => {
      timer = undefined;
      pump();
    }, ms);
  }

  function pump(): void {
    if (running && way.heldForMs() > 0) pumpAfter(way.heldForMs());
    if (!running || timer) return;
    for (const [opencodeId, job] of urgent) {
      if (!reading.has(opencodeId)) begin({ ...job, whole: job.whole || backlog.has(opencodeId) });
    }
    for (const [opencodeId, listed] of backlog) {
      if (wholeReads >= way.backlogReaders()) break;
      if (!reading.has(opencodeId)) begin({ opencodeId, whole: true, changedMessages: new Set(), listed });
    }
  }

  function addChanged(opencodeId: string, change: { messageId?: string; whole?: boolean }): void {
    const job = urgent.get(opencodeId) ?? { opencodeId, whole: false, changedMessages: new Set() };
    job.whole ||= change.whole ?? false;
    if (change.messageId) job.changedMessages.add(change.messageId);
    urgent.set(opencodeId, job);
    pumpAfter(burstMs);
  }

  return {
    /** Until then jobs only collect: the first listing says which sessions changed while we were away. */
    start(): void {
      running = true;
      pump();
    },
    async stop(): Promise<void> {
      running = false;
      stopped = true;
      for (const release of [...waiting.values()].flat()) release();
      await Promise.all(reading.values());
    },
    /** Takes them newest first, and returns those that it accepted. */
    addOutdated(sessions: RemoteSession[]): RemoteSession[] {
      const accepted = sessions.filter(({ id, fingerprint }) => {
        const failure = unreadable.get(id);
        return !failure || failure.fingerprint !== fingerprint || failure.retryAt < Date.now();
      });
      for (const session of accepted.sort((a, b) => b.updatedAt - a.updatedAt))
        backlog.set(session.id, session);
      pump();
      return accepted;
    },
    addChanged,
    /** Resolves after a read that begins from now on, or when the queue stops. */
    readNow: (opencodeId: string) =>
      new Promise<void>((release) => {
        if (stopped) return release();
        waiting.set(opencodeId, [...(waiting.get(opencodeId) ?? []), release]);
        addChanged(opencodeId, {});
      }),
    progress: () => ({ remaining: backlog.size + wholeReads, unreadable: unreadable.size }),
  };
}

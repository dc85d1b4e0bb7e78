const readersAlone = 4;
const readersBesideWork = 1;
const workLingersMs = 10_000;
// Long enough for a request to be looked up, stored and fetched by the open tabs.
const holdMs = 120;

export type RightOfWay = ReturnType<typeof createRightOfWay>;

/** Reading transcripts keeps both us and opencode busy, so it gives way to live work. One for all servers. */
export function createRightOfWay() {
  let workSeenAt = -Infinity;
  let heldUntil = -Infinity;
  return {
    noteWork(): void {
      workSeenAt = performance.now();
    },
    /** For at most half of the time, however many requests come. */
    holdForRequest(): void {
      if (performance.now() > heldUntil + holdMs) heldUntil = performance.now() + holdMs;
    },
    heldForMs: () => Math.max(0, heldUntil - performance.now()),
    backlogReaders: () => (performance.now() - workSeenAt < workLingersMs ? readersBesideWork : readersAlone),
  };
}

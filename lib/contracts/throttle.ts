/** Runs at once and then at most once per interval; the last call is never dropped. */
export function throttle(run: () => void, intervalMs: number): () => void {
  let cooling = false;
  let calledMeanwhile = false;
  return function call() {
    calledMeanwhile = cooling;
    if (cooling) return;
    cooling = true;
    setTimeout(() => {
      cooling = false;
      if (calledMeanwhile) call();
    }, intervalMs);
    run();
  };
}

import { useEffect, useState, useSyncExternalStore } from "react";

function onVisibilityChange(listener: () => void): () => void {
  document.addEventListener("visibilitychange", listener);
  return () => document.removeEventListener("visibilitychange", listener);
}

/**
 * Over HTTP/1.1 a browser opens six connections to a site, so six tabs with a stream each would stall them all.
 * Of the hidden tabs only one keeps its stream, for notifications.
 */
export function useMayStream(): boolean {
  const hidden = useSyncExternalStore(
    onVisibilityChange,
    () => document.hidden,
    () => false,
  );
  const [holdsLock, setHoldsLock] = useState(false);

  useEffect(() => {
    if (!hidden) return;
    const shown = new AbortController();
    function hold(): Promise<unknown> {
      setHoldsLock(true);
      return new Promise((release) => shown.signal.addEventListener("abort", release));
    }
    // Plain HTTP has no locks, and no notifications either.
    navigator.locks?.request("hidden-stream", { signal: shown.signal }, hold).catch(() => {});
    return () => {
      shown.abort();
      setHoldsLock(false);
    };
  }, [hidden]);
  return !hidden || holdsLock;
}

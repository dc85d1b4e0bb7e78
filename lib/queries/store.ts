import { useSyncExternalStore } from "react";

/** A value that lives outside React. Components re-render only when the part they select changes. */
export function createStore<State>(initial: State) {
  let state = initial;
  const listeners = new Set<() => void>();
  function subscribe(listener: () => void) {
    listeners.add(listener);
    return () => void listeners.delete(listener);
  }
  return {
    get: () => state,
    set(next: State): void {
      state = next;
      for (const listener of listeners) listener();
    },
    useValue: <Part>(select: (state: State) => Part): Part =>
      useSyncExternalStore(
        subscribe,
        () => select(state),
        () => select(initial),
      ),
  };
}

import { useSyncExternalStore } from "react";

const never = () => () => {};

/** False on the server, and in the browser for as long as it shows the server's HTML. */
export const useIsHydrated = () =>
  useSyncExternalStore(
    never,
    () => true,
    () => false,
  );

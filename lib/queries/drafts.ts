import { useEffect, useState } from "react";
import { useActor } from "./actor";

/** An unsaved text, with the one that it began from. */
export interface Draft {
  text: string;
  base: string;
  version: string | null;
  /** The earlier text that it restores. */
  revision?: string;
}

const readDraft = <Kept>(key: string): Kept | undefined =>
  JSON.parse(localStorage.getItem(key) ?? "null") ?? undefined;

const usePrefix = (placeId: string) => `wheelhouse-draft ${useActor().id} ${placeId} `;

/** Kept in this browser with every change, so that it outlives a reload, a crash and a sign-out. */
export function useDraft<Kept = Draft>(placeId: string, path: string) {
  const key = usePrefix(placeId) + path;
  const [draft, setDraft] = useState(() => readDraft<Kept>(key));
  const [isKept, setIsKept] = useState(true);

  // Another tab may have the same one open.
  useEffect(() => {
    const follow = (event: StorageEvent) => event.key === key && setDraft(readDraft(key));
    window.addEventListener("storage", follow);
    return () => window.removeEventListener("storage", follow);
  }, [key]);

  function keep(next: Kept | undefined): void {
    setDraft(next);
    try {
      if (next) localStorage.setItem(key, JSON.stringify(next));
      else localStorage.removeItem(key);
      setIsKept(true);
    } catch {
      setIsKept(false);
    }
  }
  return { key, draft, keep, isKept };
}

/** The paths that have one. */
export function useDraftPaths(placeId: string): string[] {
  const prefix = usePrefix(placeId);
  const [paths, setPaths] = useState<string[]>([]);
  useEffect(
    () =>
      setPaths(
        Object.keys(localStorage).flatMap((key) => (key.startsWith(prefix) ? key.slice(prefix.length) : [])),
      ),
    [prefix],
  );
  return paths;
}

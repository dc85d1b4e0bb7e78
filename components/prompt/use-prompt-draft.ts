import { del, get, set } from "idb-keyval";
import { useEffect, useState } from "react";
import type { NewPrompt, PromptImage } from "@/lib/contracts/steering";
import { useDraft } from "@/lib/queries/drafts";

export type Typed = Omit<NewPrompt, "images">;

// `randomUUID` needs HTTPS, which a LAN set-up may lack.
const newId = () => crypto.getRandomValues(new Uint32Array(6)).join("-").slice(0, 64).padEnd(16, "0");

/**
 * A prompt that outlives a reload. Its id changes with every edit and with nothing else, so sending it again
 * after a lost answer is safe. Images are too large for local storage, and lie beside it in IndexedDB.
 */
export function usePromptDraft(name: string) {
  const { key, draft = { text: "" }, keep, isKept } = useDraft<Typed>("prompts", name);
  // IndexedDB tells no other tab of a change, so this does.
  const stamp = useDraft<string>("prompts", `${name} images`);
  const [images, setImages] = useState<PromptImage[]>();
  const [areImagesKept, setAreImagesKept] = useState(true);

  // biome-ignore lint/correctness/useExhaustiveDependencies: the stamp says when to read again
  useEffect(() => {
    get<PromptImage[]>(key).then(
      (kept = []) => setImages(kept),
      () => setImages([]),
    );
  }, [key, stamp.draft]);

  const change = (typed: Partial<Typed>) => keep({ ...draft, ...typed, id: newId() });

  function keepImages(next: PromptImage[]): void {
    setImages(next);
    (next.length > 0 ? set(key, next) : del(key)).then(
      () => {
        setAreImagesKept(true);
        stamp.keep(next.length > 0 ? newId() : undefined);
      },
      () => setAreImagesKept(next.length === 0),
    );
  }

  return {
    typed: draft,
    /** Undefined until they have been read. */
    images,
    isKept: isKept && areImagesKept,
    change,
    changeImages(next: PromptImage[]): void {
      keepImages(next);
      change({});
    },
    clear(): void {
      keepImages([]);
      keep(undefined);
    },
  };
}

import { useQuery } from "@tanstack/react-query";
import { createContext, useContext, useMemo, useState } from "react";
import { keyOfAnchor } from "@/lib/contracts/review-terms";
import type { Anchor, ShareDetail, Thread } from "@/lib/contracts/shares";
import { threadsQuery } from "@/lib/queries/shares";

const none: Thread[] = [];

export function useReviewState(share: ShareDetail) {
  const query = useQuery(threadsQuery(share.id));
  const threads = query.data?.items ?? none;
  // Half-written comments, by where they go. They live here because rows are unmounted when scrolled away.
  const [texts] = useState(() => new Map<string, string>());
  const [composing, setComposing] = useState<string[]>([]);
  return useMemo(() => {
    const byAnchor = new Map<string, Thread[]>();
    for (const thread of threads) {
      const key = thread.anchor ? keyOfAnchor(thread.anchor) : "";
      byAnchor.set(key, [...(byAnchor.get(key) ?? []), thread]);
    }
    return {
      share,
      threads,
      texts,
      composing,
      threadsAt: (anchor: Anchor) => byAnchor.get(keyOfAnchor(anchor)) ?? none,
      open: (key: string) => setComposing((keys) => [...keys, key]),
      close(key: string): void {
        texts.delete(key);
        setComposing((keys) => keys.filter((each) => each !== key));
      },
    };
  }, [share, threads, texts, composing]);
}

type Review = ReturnType<typeof useReviewState>;

export const ReviewContext = createContext<Review | undefined>(undefined);
export const useReview = () => useContext(ReviewContext) as Review;

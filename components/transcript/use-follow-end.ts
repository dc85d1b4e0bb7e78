import { useEffectEvent, useLayoutEffect, useRef, useState } from "react";
import { useIsHydrated } from "@/components/ui/use-is-hydrated";

const nearEndPx = 24;
const openingMs = 2000;

/** Keeps the end in view as content grows, until the reader scrolls up or opens something. */
export function useFollowEnd(startsAtEnd: boolean, isEndMissing: boolean) {
  const scroller = useRef<HTMLDivElement>(null);
  const content = useRef<HTMLDivElement>(null);
  const following = useRef(startsAtEnd);
  const isAtEnd = useEffectEvent(
    (distance: number) => distance < nearEndPx && (startsAtEnd || (!isEndMissing && hasScrolled.current)),
  );
  // Rows are measured late, so at first any transcript seems to be at its end.
  const hasScrolled = useRef(false);
  // After a jump the virtualiser measures new rows and scrolls to make up for them, which is not the reader.
  const jumped = useRef(startsAtEnd);
  const [awayFromEnd, setAwayFromEnd] = useState(false);

  const isHydrated = useIsHydrated();
  useLayoutEffect(() => {
    const element = scroller.current;
    if (!isHydrated || !element || !content.current) return;
    if (following.current) element.scrollTop = element.scrollHeight;
    const distance = () => element.scrollHeight - element.scrollTop - element.clientHeight;
    let lastTop = element.scrollTop;

    const onScroll = () => {
      hasScrolled.current ||= element.scrollTop > 0;
      if (isAtEnd(distance())) following.current = true;
      else if (jumped.current) element.scrollTop = element.scrollHeight;
      else if (element.scrollTop < lastTop) following.current = false;
      lastTop = element.scrollTop;
      setAwayFromEnd(!following.current && distance() >= nearEndPx);
    };
    const observer = new ResizeObserver(() => {
      // A scroll that has not yet been reported counts too, or a steady stream would pull the reader back.
      if (
        following.current &&
        element.scrollTop >= Math.min(lastTop, element.scrollHeight - element.clientHeight) - 1
      ) {
        element.scrollTop = element.scrollHeight;
      }
      onScroll();
    });
    const onClick = ({ target }: MouseEvent) => {
      if ((target as Element).closest("article[data-message] button")) following.current = false;
    };

    observer.observe(content.current);
    // A prompt box that grows takes its room from here.
    observer.observe(element);
    const listening = new AbortController();
    element.addEventListener("scroll", onScroll, listening);
    element.addEventListener("click", onClick, listening);
    for (const input of ["wheel", "pointerdown", "keydown"])
      document.addEventListener(input, () => (jumped.current = false), {
        signal: listening.signal,
        passive: true,
      });
    // Opening is a jump too, but a brief one: a screen reader scrolls without any such input.
    const opening = setTimeout(() => (jumped.current = false), openingMs);
    return () => {
      clearTimeout(opening);
      observer.disconnect();
      listening.abort();
    };
  }, [isHydrated]);

  function jumpToEnd(): void {
    following.current = true;
    jumped.current = true;
    scroller.current?.scrollTo({ top: scroller.current.scrollHeight });
  }

  return { scroller, content, awayFromEnd, jumpToEnd };
}

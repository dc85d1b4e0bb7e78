import { useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { inboxCountQuery } from "@/lib/queries/options";

// For hidden tabs, most of which have no stream.
const polling = { refetchInterval: 20_000, refetchIntervalInBackground: true };

/** Next writes the title anew on each navigation, so the count is put back whenever it changes. */
function useCountInTitle(count: number): void {
  useEffect(() => {
    if (count === 0) return;
    const prefix = `(${count}) `;
    function addPrefix(): void {
      if (document.title && !document.title.startsWith(prefix)) document.title = prefix + document.title;
    }
    const observer = new MutationObserver(addPrefix);
    observer.observe(document.documentElement, { subtree: true, childList: true, characterData: true });
    addPrefix();
    navigator.setAppBadge?.(count).catch(() => {});
    return () => {
      observer.disconnect();
      if (document.title.startsWith(prefix)) document.title = document.title.slice(prefix.length);
      navigator.clearAppBadge?.().catch(() => {});
    };
  }, [count]);
}

export function InboxCount() {
  const total = useQuery({ ...inboxCountQuery(), ...polling }).data?.total ?? 0;
  useCountInTitle(total);
  if (!total) return null;
  return (
    <span className="min-w-[18px] rounded-full bg-accent-solid px-1.5 text-center text-[11px] text-on-accent tabular-nums leading-[18px] max-md:absolute max-md:top-1 max-md:left-[calc(50%+4px)] md:ml-auto">
      {total}
      <span className="sr-only"> waiting</span>
    </span>
  );
}

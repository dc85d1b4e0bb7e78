import { ArrowDown, MessageSquareDashed } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { Virtualizer } from "virtua";
import { Button } from "@/components/ui/button";
import { EmptyState, Loaded } from "@/components/ui/states";
import type { SessionDetail } from "@/lib/contracts/sessions";
import { ChoicesContext } from "./fold";
import { MessageRow } from "./message-row";
import { renderSubagent } from "./subagent";
import { useFollowEnd } from "./use-follow-end";
import { useTranscript } from "./use-transcript";

const headerPx = 36;
const loadOlderWithinPx = 600;

function NoMessages({ session }: { session: SessionDetail }) {
  if (session.problem) return null;
  const queued = !session.synced && !session.stale && session.state !== "gone";
  return (
    <EmptyState icon={MessageSquareDashed} title={queued ? "Still syncing" : "No messages"}>
      {queued
        ? "Newer sessions come first. This one appears here as soon as it is read."
        : "The archive has no messages for this session."}
    </EmptyState>
  );
}

/** Newest messages first; older ones load on scrolling up, and only rows near the view are mounted. */
export function Transcript({ session, footer }: { session: SessionDetail; footer: ReactNode }) {
  const { query, rows, older, hasOlder } = useTranscript(session);
  const { scroller, content, awayFromEnd, jumpToEnd } = useFollowEnd();
  const [choices] = useState(() => new Map<string, boolean>());

  // The virtualiser holds the scroll position through a prepend only if it is told of it in the same render.
  const firstPosition = rows[0]?.message.position ?? 0;
  const lastFirstPosition = useRef(firstPosition);
  useEffect(() => {
    lastFirstPosition.current = firstPosition;
  }, [firstPosition]);

  function onScroll(offset: number): void {
    if (awayFromEnd && offset < loadOlderWithinPx && hasOlder && !older.isPending && !older.isError)
      older.mutate();
  }

  return (
    <div className="relative min-h-0 flex-1">
      <section
        ref={scroller}
        aria-label="Transcript"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls must be reachable by keyboard
        tabIndex={0}
        className="relative h-full overflow-y-auto [overflow-anchor:none] focus-visible:-outline-offset-2"
      >
        <div ref={content} className="mx-auto max-w-3xl px-4 pb-6 sm:px-6">
          <div style={{ height: headerPx }} className="flex items-end justify-center text-muted text-xs">
            {hasOlder ? (
              <Button look="quiet" busy={older.isPending} onClick={() => older.mutate()}>
                {older.isError ? "Could not load earlier messages. Try again" : "Show earlier messages"}
              </Button>
            ) : (
              <span className="truncate font-mono">{session.directory}</span>
            )}
          </div>
          <ChoicesContext value={choices}>
            <Virtualizer
              data={rows}
              scrollRef={scroller}
              startMargin={headerPx}
              shift={firstPosition < lastFirstPosition.current}
              bufferSize={400}
              onScroll={onScroll}
            >
              {(row) => <MessageRow key={row.message.id} {...row} renderSubagent={renderSubagent} />}
            </Virtualizer>
          </ChoicesContext>
          <Loaded query={query}>{() => rows.length === 0 && <NoMessages session={session} />}</Loaded>
          <div className="pt-3">{footer}</div>
        </div>
      </section>
      {awayFromEnd && (
        <Button onClick={jumpToEnd} className="absolute right-4 bottom-4 shadow-md">
          <ArrowDown />
          Latest
        </Button>
      )}
    </div>
  );
}

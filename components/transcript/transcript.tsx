import monoUrl from "@fontsource-variable/jetbrains-mono/files/jetbrains-mono-latin-wght-normal.woff2";
import clsx from "clsx";
import { ArrowDown } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import { preload } from "react-dom";
import { Virtualizer, type VirtualizerHandle } from "virtua";
import { Button } from "@/components/ui/button";
import { Loaded } from "@/components/ui/states";
import { useIsHydrated } from "@/components/ui/use-is-hydrated";
import { firstScreen } from "./first-screen";
import { ChoicesContext } from "./fold";
import { MessageRow } from "./message-row";
import { useFollowEnd } from "./use-follow-end";
import { useIsLaidOut } from "./use-is-laid-out";
import { useTranscript } from "./use-transcript";
import { keyOfPart, type Shown } from "./whole-part";

const headerPx = 36;
const tallScreenPx = 1200;
const loadWithinPx = 600;

interface Props {
  session: Shown;
  atWork?: boolean;
  /** A message's id, or `start`. Without it, the transcript opens at its end. */
  from?: string;
  /** A part of that message to unfold. */
  openPart?: string;
  /** Remembers the message being read, for when this is mounted again. */
  place?: { messageId?: string };
  /** Asks to be opened at the end, which is not loaded. */
  onLatest(): void;
  empty: ReactNode;
  footer?: ReactNode;
}

/** Give it a new key for a new `from`. More messages load on scrolling, and only rows near the view are mounted. */
export function Transcript({
  session,
  atWork = false,
  from,
  openPart,
  place,
  onLatest,
  empty,
  footer,
}: Props) {
  preload(monoUrl, { as: "font", type: "font/woff2", crossOrigin: "" });
  const { query, rows, older, later, hasOlder, hasLater } = useTranscript(session, atWork, from);
  const { scroller, content, awayFromEnd, jumpToEnd } = useFollowEnd(
    from === undefined,
    hasLater || query.isPending,
  );
  const [choices] = useState(
    () =>
      new Map<string, boolean>(
        from && openPart ? [[keyOfPart({ message: { id: from }, part: { id: openPart } }), true]] : [],
      ),
  );

  // The virtualiser holds the scroll position through a prepend only if it is told of it in the same render.
  const firstPosition = rows[0]?.message.position ?? 0;
  const lastFirstPosition = useRef(firstPosition);
  useEffect(() => {
    lastFirstPosition.current = firstPosition;
  }, [firstPosition]);

  // What is cached may begin well before the message that was asked for.
  const list = useRef<VirtualizerHandle>(null);
  const [opening] = useState(from && (place?.messageId ?? from));
  const hasRows = rows.length > 0;
  const findOpening = () => rows.findIndex(({ message }) => message.id === opening);
  const showOpening = useEffectEvent(() => {
    const index = findOpening();
    if (index > 0) list.current?.scrollToIndex(index);
  });
  useEffect(() => {
    if (hasRows) showOpening();
  }, [hasRows]);

  // The virtualiser shows a row only once it has measured it. Until then the style sheet places the first ones.
  const isLaidOut = useIsLaidOut(content, hasRows);
  const isHydrated = useIsHydrated();
  const [screenPx] = useState(() => (isHydrated ? window.innerHeight : tallScreenPx));
  const end = from === undefined ? "bottom" : "top";
  const early = isLaidOut || findOpening() > 0 ? [] : firstScreen(rows, end, screenPx);

  const load = (way: typeof older) => !way.isPending && !way.isError && way.mutate();

  function onScroll(): void {
    const { scrollTop = 0, scrollHeight = 0, clientHeight = 0 } = scroller.current ?? {};
    if (place) place.messageId = rows[list.current?.findItemIndex(scrollTop + 1) ?? 0]?.message.id;
    if (awayFromEnd && hasOlder && scrollTop < loadWithinPx) load(older);
    if (hasLater && scrollHeight - scrollTop - clientHeight < loadWithinPx) load(later);
  }

  return (
    <div className="relative min-h-0 flex-1">
      <section
        ref={scroller}
        aria-label="Transcript"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls must be reachable by keyboard
        tabIndex={0}
        // At the very top there is no scrolling left to report.
        onWheel={({ deltaY, currentTarget }) =>
          deltaY < 0 && currentTarget.scrollTop === 0 && hasOlder && load(older)
        }
        className={clsx(
          "scrollbar-gutter-stable relative h-full overflow-y-auto [overflow-anchor:none] focus-visible:-outline-offset-2",
          // Only a reversed column starts at its end without a script.
          !isHydrated && end === "bottom" && "flex flex-col-reverse",
        )}
      >
        <div
          ref={content}
          data-first-screen={early.length > 0 ? (early.length < rows.length ? end : "all") : undefined}
          className={clsx(
            "mx-auto mb-auto w-full max-w-3xl px-4 pb-6 sm:px-6",
            !isHydrated && "pointer-events-none",
          )}
        >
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
              ref={list}
              data={rows}
              scrollRef={scroller}
              startMargin={headerPx}
              shift={firstPosition < lastFirstPosition.current}
              itemSize={120}
              bufferSize={isLaidOut ? 400 : 0}
              keepMounted={early}
              onScroll={onScroll}
            >
              {(row, index) => <MessageRow key={row.message.id} {...row} isEarly={early.includes(index)} />}
            </Virtualizer>
          </ChoicesContext>
          <Loaded query={query}>{() => rows.length === 0 && empty}</Loaded>
          <div className={isLaidOut ? "pt-3" : "invisible pt-3"}>
            {hasLater ? (
              <Button look="quiet" className="w-full" busy={later.isPending} onClick={() => later.mutate()}>
                {later.isError ? "Could not load later messages. Try again" : "Show later messages"}
              </Button>
            ) : (
              footer
            )}
          </div>
        </div>
      </section>
      {(awayFromEnd || hasLater) && (
        <Button onClick={hasLater ? onLatest : jumpToEnd} className="absolute right-4 bottom-4 shadow-md">
          <ArrowDown />
          Latest
        </Button>
      )}
    </div>
  );
}

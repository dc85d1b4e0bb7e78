import { useRef } from "react";
import { Button } from "./button";

type Cursor = string | null;

/** A cursor only leads forward, so the way back is remembered. After a reload it leads to the first page. */
export function usePager(cursor: Cursor, turnTo: (cursor: Cursor) => void) {
  const before = useRef(new Map<Cursor, Cursor>()).current;
  return {
    cursor,
    backLabel: cursor && !before.has(cursor) ? "First page" : "Previous",
    goBack: () => turnTo(before.get(cursor) ?? null),
    goTo(next: Cursor): void {
      before.set(next, cursor);
      turnTo(next);
    },
  };
}

export function Pager({
  cursor,
  next,
  busy,
  backLabel,
  goBack,
  goTo,
}: ReturnType<typeof usePager> & { next: Cursor; busy: boolean }) {
  if (!cursor && !next) return null;
  return (
    <nav aria-label="Pages" className="flex justify-end gap-2 border-t px-4 py-3">
      <Button disabled={!cursor} onClick={goBack}>
        {backLabel}
      </Button>
      <Button disabled={!next || busy} onClick={() => goTo(next)}>
        Next
      </Button>
    </nav>
  );
}

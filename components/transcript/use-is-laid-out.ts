import { type RefObject, useEffect, useState } from "react";

// What follows the rows may be a request, which must show whatever happens.
const patienceMs = 1500;

/** Whether the virtualiser has measured its first rows. Until then, whatever follows them is in the wrong place. */
export function useIsLaidOut(content: RefObject<HTMLElement | null>, hasRows: boolean): boolean {
  const [isLaidOut, setIsLaidOut] = useState(false);
  useEffect(() => {
    if (!hasRows) return;
    const deadline = performance.now() + patienceMs;
    let lastHeight: number | undefined;
    let frame = requestAnimationFrame(function check() {
      const rows = [...(content.current?.querySelectorAll("article[data-message]") ?? [])];
      // It hides a row until that is measured.
      const isMeasured =
        rows.length > 0 && rows.every((row) => getComputedStyle(row).visibility === "visible");
      const height = isMeasured ? content.current?.offsetHeight : undefined;
      if ((isMeasured && height === lastHeight) || performance.now() > deadline) return setIsLaidOut(true);
      lastHeight = height;
      frame = requestAnimationFrame(check);
    });
    return () => cancelAnimationFrame(frame);
  }, [content, hasRows]);
  return isLaidOut || !hasRows;
}

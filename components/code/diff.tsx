import { useMemo } from "react";
import { type DiffLine, parseDiff } from "@/lib/contracts/parse-diff";
import { Exact } from "./exact";
import { Lines } from "./lines";

export const diffClasses: Record<DiffLine["kind"], string | undefined> = {
  file: "font-semibold",
  hunk: "text-muted",
  added: "bg-good/10",
  removed: "bg-bad/10",
  same: undefined,
};

export function Diff({ diff }: { diff: string }) {
  const lines = useMemo(() => {
    const parsed = parseDiff(diff);
    // A single file is already named above its diff.
    const severalFiles = parsed.filter(({ kind }) => kind === "file").length > 1;
    return parsed
      .filter(({ kind }) => severalFiles || kind !== "file")
      .map(({ kind, text, number = "" }) => ({
        number,
        className: diffClasses[kind],
        content: <Exact text={text.replace(/\r$/, "")} />,
      }));
  }, [diff]);
  return <Lines lines={lines} label="Diff" />;
}

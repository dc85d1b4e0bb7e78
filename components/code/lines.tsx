import clsx from "clsx";
import type { ReactNode } from "react";
import { VList } from "virtua";

export interface Line {
  content: ReactNode;
  /** Shown in the margin. */
  number?: number | string;
  className?: string;
}

const virtualFrom = 300;
const box = "font-mono text-xs leading-5";

function Row({ content, number, className }: Line) {
  return (
    <div className={clsx("flex min-h-5 px-3", className)}>
      {number !== undefined && (
        <span className="mr-3 min-w-[4ch] shrink-0 select-none text-right text-muted">{number}</span>
      )}
      <span className="wrap-anywhere min-w-0 whitespace-pre-wrap">{content}</span>
    </div>
  );
}

/** Wrapping monospaced lines in a box that scrolls. Of very many, only those in view are mounted. */
export function Lines({ lines, label }: { lines: Line[]; label: string }) {
  if (lines.length >= virtualFrom) {
    return (
      <VList
        data={lines}
        role="group"
        aria-label={label}
        tabIndex={0}
        className={box}
        style={{ height: "24rem" }}
      >
        {(line, index) => <Row key={index} {...line} />}
      </VList>
    );
  }
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls must be reachable by keyboard
    <figure aria-label={label} tabIndex={0} className={clsx(box, "max-h-96 overflow-y-auto py-2")}>
      {lines.map((line, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a line is known only by its place
        <Row key={index} {...line} />
      ))}
    </figure>
  );
}

export const splitLines = (text: string) => text.replace(/\r?\n$/, "").split(/\r?\n/);

import clsx from "clsx";
import type { ReactNode } from "react";

const dots = {
  good: "bg-good",
  busy: "bg-accent motion-safe:animate-pulse",
  warn: "bg-warn-solid",
  bad: "bg-bad",
  neutral: "bg-line-strong",
  hollow: "border border-muted",
};

export type Tone = keyof typeof dots;

export function Status({ tone, children }: { tone: Tone; children: ReactNode }) {
  const quiet = tone === "neutral" || tone === "hollow";
  return (
    <span className={clsx("inline-flex shrink-0 items-center gap-2", quiet && "text-muted")}>
      <span className={clsx("size-2 shrink-0 rounded-full", dots[tone])} />
      {children}
    </span>
  );
}

export function Tag({ children }: { children: ReactNode }) {
  return (
    <span className="shrink-0 rounded border px-1.5 font-normal text-muted text-xs leading-[18px]">
      {children}
    </span>
  );
}

export function Key({ children }: { children: ReactNode }) {
  return (
    <kbd className="rounded border bg-sunken px-1.5 font-sans text-[11px] text-muted leading-[18px]">
      {children}
    </kbd>
  );
}

/** Short facts in a row, set apart by dots. Each dot hangs before its fact, so one that would begin a line is cut off. */
export function Facts({ items, className }: { items: ReactNode[]; className?: string }) {
  return (
    <span className={clsx("block overflow-x-clip text-muted text-xs leading-[18px]", className)}>
      {items.filter(Boolean).map((item, index) => (
        <span
          // biome-ignore lint/suspicious/noArrayIndexKey: a fixed list of stateless facts
          key={index}
          className="wrap-anywhere not-last:mr-4 inline-block not-first:before:-ml-4 not-first:before:inline-block not-first:before:w-4 not-first:before:text-center not-first:before:content-['·']"
        >
          {item}
        </span>
      ))}
    </span>
  );
}

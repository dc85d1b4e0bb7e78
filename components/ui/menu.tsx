"use client";

import clsx from "clsx";
import { Ellipsis, type LucideIcon } from "lucide-react";
import { type ReactNode, useId, useRef, useState } from "react";
import { IconButton } from "./button";

export interface MenuItem {
  label: string;
  icon: LucideIcon;
  /** Why it cannot be chosen. */
  refusal?: string | null;
  /** A line sets it apart from those above. */
  startsGroup?: boolean;
  run(): void;
}

/** The browser closes it on Escape or a click elsewhere, and gives focus back. */
export function Menu({ label, items }: { label: string; items: MenuItem[] }): ReactNode {
  const id = useId();
  const anchor = useRef<HTMLSpanElement>(null);
  // A transcript has one for each message, and few are ever opened.
  const [wasOpened, setWasOpened] = useState(false);
  const refusals = [...new Set(items.map(({ refusal }) => refusal).filter(Boolean))];

  function placeByButton(menu: HTMLElement): void {
    const { top = 0, bottom = 0, right = 0 } = anchor.current?.getBoundingClientRect() ?? {};
    const left = `${Math.max(8, right - 224)}px`;
    const isLow = top > innerHeight / 2;
    menu.style.inset = isLow
      ? `auto auto ${innerHeight - top + 4}px ${left}`
      : `${bottom + 4}px auto auto ${left}`;
    menu.style.maxHeight = `${(isLow ? top : innerHeight - bottom) - 12}px`;
  }

  return (
    <span ref={anchor} className="inline-flex">
      <IconButton label={label} icon={Ellipsis} popoverTarget={id} />
      <div
        id={id}
        popover="auto"
        onBeforeToggle={(event) => {
          setWasOpened(true);
          placeByButton(event.currentTarget);
        }}
        className="w-56 rounded-lg border bg-surface p-1 text-ink shadow-lg"
      >
        {wasOpened &&
          items.map(({ label: text, icon: Icon, refusal, startsGroup, run }) => (
            <div key={text} className={clsx(startsGroup && "mt-1 border-t pt-1")}>
              <button
                type="button"
                disabled={Boolean(refusal)}
                popoverTarget={id}
                popoverTargetAction="hide"
                onClick={run}
                className="flex h-9 w-full items-center gap-2 rounded-md px-2 not-disabled:hover:bg-hover disabled:opacity-50 sm:h-8"
              >
                <Icon className="size-3.5 text-muted" />
                {text}
              </button>
            </div>
          ))}
        {refusals.length > 0 && (
          <p className="mt-1 border-t px-2 pt-2 pb-1 text-muted text-xs">{refusals.join(" ")}</p>
        )}
      </div>
    </span>
  );
}

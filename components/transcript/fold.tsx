import clsx from "clsx";
import { ChevronRight, type LucideIcon } from "lucide-react";
import { createContext, type ReactNode, useContext, useState } from "react";

/** What the reader has opened or closed. It lives outside the rows, which are unmounted when scrolled away. */
export const ChoicesContext = createContext(new Map<string, boolean>());

export function useChoice(key: string, fallback: boolean): [boolean, (value: boolean) => void] {
  const choices = useContext(ChoicesContext);
  const [chosen, setChosen] = useState(choices.get(key));
  function choose(value: boolean): void {
    choices.set(key, value);
    setChosen(value);
  }
  return [chosen ?? fallback, choose];
}

interface FoldProps {
  id: string;
  icon: LucideIcon;
  label: string;
  subject?: string;
  aside?: ReactNode;
  openAtFirst?: boolean;
  /** Mounted only while open. */
  children?: ReactNode;
}

export function Fold({ id, icon: Icon, label, subject, aside, openAtFirst = false, children }: FoldProps) {
  const [open, setOpen] = useChoice(id, openAtFirst);
  return (
    <div>
      <button
        type="button"
        disabled={!children}
        aria-expanded={children ? open : undefined}
        onClick={() => setOpen(!open)}
        className="group -mx-2 flex h-7 w-[calc(100%+1rem)] items-center gap-2 rounded-md px-2 text-left text-muted enabled:hover:bg-sunken"
      >
        <Icon className="size-3.5 shrink-0" />
        <span className={clsx("truncate", subject && "max-w-[50%] shrink-0")}>{label}</span>
        {subject && <span className="truncate font-mono text-ink text-xs">{subject}</span>}
        {children && (
          <ChevronRight className={clsx("size-3 shrink-0 transition-transform", open && "rotate-90")} />
        )}
        <span className="ml-auto flex shrink-0 items-center gap-2 text-xs tabular-nums">{aside}</span>
      </button>
      {open && children && <div className="mt-0.5 mb-2 sm:ml-5.5">{children}</div>}
    </div>
  );
}

export function Panel({ children }: { children: ReactNode }) {
  return <div className="divide-y overflow-hidden rounded-md border bg-sunken empty:hidden">{children}</div>;
}

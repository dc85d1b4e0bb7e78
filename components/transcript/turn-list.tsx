import { useDeferredValue } from "react";
import type { Turn } from "@/lib/contracts/sessions";

interface Props {
  turns: Turn[];
  current: string | null;
  onOpen(messageId: string): void;
}

export function TurnList({ turns, current, onOpen }: Props) {
  // Hundreds of turns would hold up the first message.
  const listed = useDeferredValue(turns, turns.slice(0, 20));
  return (
    <ol>
      {listed.map(({ messageId, text }, index) => (
        <li key={messageId} className="[contain-intrinsic-size:auto_2rem] [content-visibility:auto]">
          <button
            type="button"
            aria-current={current === messageId || undefined}
            onClick={() => onOpen(messageId)}
            className="flex w-full gap-2 rounded-md px-1 py-1.5 text-left hover:bg-sunken focus-visible:-outline-offset-2 aria-[current]:bg-hover"
          >
            <span className="min-w-4 shrink-0 text-right text-muted tabular-nums">{index + 1}</span>
            <span className="wrap-anywhere line-clamp-2">{text}</span>
          </button>
        </li>
      ))}
    </ol>
  );
}

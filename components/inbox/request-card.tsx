import clsx from "clsx";
import Link from "next/link";
import { type ReactNode, useRef } from "react";
import { Ago } from "@/components/ui/clock";
import { pressShortcut } from "@/components/ui/keys";
import { headlineOf } from "@/lib/contracts/describe-request";
import type { InboxRequest } from "@/lib/contracts/requests";
import { Outcome } from "./outcome";
import { QuestionFields } from "./question-fields";
import { DecisionActions, StopAction } from "./request-actions";
import { RequestOrigin } from "./request-origin";
import { RequestRules } from "./request-rules";
import { RequestSubject } from "./request-subject";

function Line({ children }: { children: ReactNode }) {
  return (
    <p role="status" className="flex min-h-9 items-center text-muted leading-[18px] *:shrink sm:min-h-8">
      {children}
    </p>
  );
}

export interface RequestCardProps {
  request: InboxRequest;
  /** When this changes the card has moved, and for a moment takes no answer. */
  place: number;
  /** It has left the list, and we do not yet know why. */
  checking?: boolean;
  selection?: { selected: boolean; onChange(selected: boolean): void };
}

export function RequestCard({ request, place, checking, selection }: RequestCardProps) {
  const card = useRef<HTMLElement>(null);
  const { id, questions, canAct, stale, status, serverName } = request;
  const ended = checking || request.endedAt !== null;
  const headline = headlineOf(request);

  function footer(): ReactNode {
    if (ended || status !== "pending")
      return (
        <Line>
          <Outcome request={request} />
        </Line>
      );
    if (!canAct) return <Line>You can see this request, but may not answer it.</Line>;
    if (request.kind === "unreadable") return <StopAction request={request} />;
    return <DecisionActions request={request} place={place} card={card} />;
  }

  return (
    <article
      ref={card}
      aria-label={headline}
      data-list-item
      tabIndex={-1}
      onKeyDown={pressShortcut}
      className={clsx(
        "group scroll-my-16 space-y-3 rounded-lg border p-4",
        ended
          ? "border-dashed"
          : selection?.selected
            ? "border-accent shadow-xs"
            : "border-line-strong shadow-xs",
      )}
    >
      <header>
        <div className="flex items-center gap-3">
          <h2 className={clsx("mr-auto truncate font-semibold text-base", ended && "text-muted")}>
            {headline}
          </h2>
          {/* In place of the age, since a line of its own would push the cards below. */}
          {stale && !ended ? (
            <span
              title={`Not in contact with ${serverName}, so this may have ended meanwhile.`}
              className="shrink-0 text-warn text-xs"
            >
              Server out of reach
            </span>
          ) : (
            <Link
              href={`/inbox/${id}`}
              prefetch={false}
              className="shrink-0 text-muted text-xs hover:text-ink"
            >
              asked <Ago at={request.askedAt} />
            </Link>
          )}
          {selection && (
            <input
              type="checkbox"
              aria-label="Select"
              aria-keyshortcuts="X"
              checked={selection.selected}
              onChange={(event) => selection.onChange(event.target.checked)}
              className="size-4 shrink-0 accent-accent-solid"
            />
          )}
        </div>
        <RequestOrigin request={request} />
      </header>
      {questions ? (
        <form onSubmit={(event) => event.preventDefault()} className="space-y-4">
          <QuestionFields questions={questions} disabled={ended || !canAct} />
        </form>
      ) : (
        <div className="space-y-1.5">
          <RequestSubject request={request} />
          <RequestRules request={request} />
        </div>
      )}
      {footer()}
    </article>
  );
}

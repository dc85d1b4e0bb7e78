import { useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import Link from "next/link";
import { type ReactNode, useRef } from "react";
import { Facts, Status, type Tone } from "@/components/ui/badge";
import { Ago } from "@/components/ui/clock";
import { isAppError } from "@/lib/contracts/errors";
import type { InboxRequest, RequestStatus } from "@/lib/contracts/requests";
import { requestQuery } from "@/lib/queries/options";
import { headlineOf, outcomeOf } from "./describe-request";
import { QuestionFields } from "./question-fields";
import { DecisionActions, StopAction } from "./request-actions";
import { RequestSubject } from "./request-subject";

const tones: Partial<Record<RequestStatus, Tone>> = {
  sending: "busy",
  allowed: "good",
  answered: "good",
  rejected: "bad",
  "outcome-unknown": "warn",
};

function Line({ children }: { children: ReactNode }) {
  return (
    <p role="status" className="flex min-h-9 items-center text-muted *:shrink sm:min-h-8">
      {children}
    </p>
  );
}

export function RequestCard({
  request,
  ended,
  siblings,
}: {
  request: InboxRequest;
  ended: boolean;
  siblings: number;
}) {
  const questionForm = useRef<HTMLFormElement>(null);
  const ending = useQuery({ ...requestQuery(request.id), enabled: ended });
  const { sessionPath, questions, canAct, stale, status } = request;
  const headline = headlineOf(request);
  // It left the list because we may no longer see it.
  if (ended && isAppError(ending.error, "not_found")) return null;

  function footer(): ReactNode {
    if (ended || status !== "pending") {
      const latest = (ended && ending.data) || request;
      return (
        <Line>
          <Status tone={tones[latest.status] ?? "neutral"}>{outcomeOf(latest)}</Status>
        </Line>
      );
    }
    if (!canAct) return <Line>You can see this request, but may not answer it.</Line>;
    if (request.kind === "unreadable") return <StopAction request={request} />;
    return <DecisionActions request={request} siblings={siblings} questionForm={questionForm} />;
  }

  return (
    <article
      aria-label={headline}
      data-list-item
      tabIndex={-1}
      className={clsx(
        "space-y-3 rounded-lg border p-4",
        ended ? "border-dashed" : "border-line-strong shadow-xs",
      )}
    >
      <header>
        <div className="flex items-baseline justify-between gap-3">
          <h2 className={clsx("font-semibold text-base", ended && "text-muted")}>{headline}</h2>
          <Facts items={[<Ago key="age" at={request.askedAt} />]} />
        </div>
        <p className="wrap-anywhere line-clamp-2">
          {sessionPath.map(({ id, title }) => (
            <Link
              key={id}
              href={`/sessions/${id}`}
              prefetch={false}
              className="not-first:before:mx-1.5 not-first:before:text-muted not-first:before:content-['›'] hover:text-accent"
            >
              {title}
            </Link>
          ))}
        </p>
        <Facts
          className="wrap-anywhere"
          items={[request.serverName, request.agent && `${request.agent} agent`, request.directory]}
        />
      </header>
      {questions ? (
        <form ref={questionForm} onSubmit={(event) => event.preventDefault()} className="space-y-4">
          <QuestionFields questions={questions} disabled={ended || !canAct} />
        </form>
      ) : (
        <RequestSubject request={request} />
      )}
      {stale && !ended && (
        <p className="text-warn">
          Not in contact with {request.serverName}, so this may have ended meanwhile.
        </p>
      )}
      {footer()}
    </article>
  );
}

import { type RefObject, useEffect, useState } from "react";
import { Key } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { FormError } from "@/components/ui/form";
import type { Decision, InboxRequest } from "@/lib/contracts/requests";
import { useDecide, useStopAsker } from "@/lib/queries/mutations";
import { AlwaysDialog } from "./always-dialog";
import { readAnswers } from "./question-fields";
import { RejectForm } from "./reject-form";

export function StopAction({ request }: { request: InboxRequest }) {
  const stop = useStopAsker(request.id);
  return (
    <div className="space-y-2">
      <p className="text-muted">
        opencode cannot list this request, so it cannot be answered here. Answer it in a client that shows it,
        or stop the session.
      </p>
      <FormError error={stop.error} />
      <Button look="danger" busy={stop.isPending} onClick={() => stop.mutate()}>
        Stop the session
      </Button>
    </div>
  );
}

// Longer than it takes to stop a click or a keystroke that was meant for something else.
const armingMs = 500;

/** False for a moment after the card appears or is moved. */
function useArmed(place: number): boolean {
  const [armedAt, setArmedAt] = useState<number>();
  useEffect(() => {
    const timer = setTimeout(() => setArmedAt(place), armingMs);
    return () => clearTimeout(timer);
  }, [place]);
  return armedAt === place;
}

interface Props {
  request: InboxRequest;
  place: number;
  card: RefObject<HTMLElement | null>;
}

export function DecisionActions({ request, place, card }: Props) {
  const decide = useDecide(request.id);
  const [step, setStep] = useState<"reject" | "always" | "unanswered">();
  const disabled = !useArmed(place) || decide.isPending;

  // The control that has the focus is about to go, and `j` and `k` should carry on from this card.
  const keepFocus = () => card.current?.focus({ preventScroll: true });

  function send(decision: Decision): void {
    keepFocus();
    decide.mutate(decision);
  }

  function goTo(next: typeof step): void {
    keepFocus();
    setStep(next);
  }

  function accept(): void {
    const form = card.current?.querySelector("form");
    const answers = request.questions && form && readAnswers(form, request.questions);
    const incomplete = answers?.some((answer) => answer.length === 0);
    setStep(incomplete ? "unanswered" : undefined);
    if (!incomplete) send(answers ? { decision: "answer", answers } : { decision: "once" });
  }

  return (
    <div className="space-y-2">
      {step === "reject" ? (
        <RejectForm
          request={request}
          busy={decide.isPending}
          onReject={(message) => send({ decision: "reject", message })}
          onCancel={() => goTo(undefined)}
        />
      ) : (
        <div className="flex items-center gap-2 max-sm:*:flex-1">
          <Button
            look="primary"
            aria-keyshortcuts="A"
            busy={decide.isPending}
            disabled={disabled}
            onClick={accept}
          >
            {request.questions ? "Send answer" : "Allow once"}
          </Button>
          {request.canGrant && (
            <Button aria-keyshortcuts="W" disabled={disabled} onClick={() => goTo("always")}>
              Always…
            </Button>
          )}
          <Button aria-keyshortcuts="R" disabled={disabled} onClick={() => goTo("reject")}>
            Reject…
          </Button>
          <span
            aria-hidden
            className="ml-auto hidden items-center gap-1.5 text-muted text-xs sm:group-focus-visible:flex"
          >
            <Key>a</Key> {request.questions ? "send" : "allow"}
            {request.canGrant && (
              <>
                <Key>w</Key> always
              </>
            )}
            <Key>r</Key> reject
          </span>
        </div>
      )}
      <FormError error={step === "unanswered" ? new Error("Answer each question first.") : decide.error} />
      {step === "always" && <AlwaysDialog request={request} onClose={() => setStep(undefined)} />}
    </div>
  );
}

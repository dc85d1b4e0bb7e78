import { type RefObject, useState } from "react";
import { Button } from "@/components/ui/button";
import { Form, FormError, Input } from "@/components/ui/form";
import { plural } from "@/lib/contracts/format";
import type { Decision, InboxRequest } from "@/lib/contracts/requests";
import { useDecide, useStopAsker } from "@/lib/queries/mutations";
import { readAnswers } from "./question-fields";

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

function describeRejection({ questions }: InboxRequest, siblings: number): string {
  if (questions) return "The agent's turn ends.";
  if (siblings > 0)
    return `This also rejects ${plural(siblings, "other request")} of this session, and may end its turn.`;
  return "With a reason the agent carries on; without one its turn ends.";
}

interface Props {
  request: InboxRequest;
  /** Other requests that opencode rejects along with this one. */
  siblings: number;
  questionForm: RefObject<HTMLFormElement | null>;
}

export function DecisionActions({ request, siblings, questionForm }: Props) {
  const decide = useDecide(request.id);
  const [rejecting, setRejecting] = useState(false);
  const [unanswered, setUnanswered] = useState(false);
  const isBusyWith = (decision: Decision["decision"]) =>
    decide.isPending && decide.variables.decision === decision;

  function accept(): void {
    if (!request.questions || !questionForm.current) {
      decide.mutate({ decision: "once" });
      return;
    }
    const answers = readAnswers(questionForm.current, request.questions);
    const incomplete = answers.some((answer) => answer.length === 0);
    setUnanswered(incomplete);
    if (!incomplete) decide.mutate({ decision: "answer", answers });
  }

  return (
    <div className="space-y-2">
      <FormError error={unanswered && !rejecting ? new Error("Answer each question first.") : decide.error} />
      {rejecting ? (
        <Form
          onValues={({ message }) => decide.mutate({ decision: "reject", message })}
          className="space-y-2"
        >
          <div className="flex flex-wrap gap-2">
            {!request.questions && (
              <Input
                name="message"
                aria-label="Reason"
                placeholder="Tell the agent why, or what to do instead"
                maxLength={10_000}
                autoComplete="off"
                autoFocus
                className="flex-1 basis-64"
              />
            )}
            <Button type="submit" look="danger" busy={isBusyWith("reject")}>
              Reject
            </Button>
            <Button look="quiet" onClick={() => setRejecting(false)}>
              Cancel
            </Button>
          </div>
          <p className="text-muted text-xs">{describeRejection(request, siblings)}</p>
        </Form>
      ) : (
        <div className="flex gap-2 max-sm:*:flex-1">
          <Button look="primary" busy={decide.isPending} onClick={accept}>
            {request.questions ? "Send answer" : "Allow once"}
          </Button>
          <Button disabled={decide.isPending} onClick={() => setRejecting(true)}>
            Reject…
          </Button>
        </div>
      )}
    </div>
  );
}

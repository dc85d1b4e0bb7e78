import { X } from "lucide-react";
import { useState } from "react";
import { Facts } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { DialogActions } from "@/components/ui/dialog-parts";
import { Form } from "@/components/ui/form";
import { wishOf } from "@/lib/contracts/describe-request";
import { plural } from "@/lib/contracts/format";
import type { InboxRequest } from "@/lib/contracts/requests";
import { useDecideEach } from "@/lib/queries/mutations";
import { describeRejection, ReasonInput } from "./reject-form";
import { RequestSubject } from "./request-subject";

interface Batch {
  decision: "once" | "reject";
  requests: InboxRequest[];
}

/** Those that opencode rejects along with these, though they were not selected. */
function countOthers(requests: InboxRequest[]): number {
  const openBySession = new Map(requests.map(({ sessionId, siblings }) => [sessionId, siblings + 1]));
  return [...openBySession.values()].reduce((sum, open) => sum + open, 0) - requests.length;
}

function BatchDialog({ decision, requests, onClose }: Batch & { onClose(): void }) {
  const decide = useDecideEach(requests.map(({ id }) => id));
  const verb = decision === "once" ? "Allow" : "Reject";
  return (
    <Dialog title={`${verb} ${plural(requests.length, "request")}?`} onClose={onClose}>
      <Form
        onValues={({ message }) => decide.mutate({ decision, message }, { onSuccess: onClose })}
        className="space-y-4"
      >
        <ul
          // biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls must be reachable by keyboard
          tabIndex={0}
          aria-label="Selected"
          className="max-h-[45dvh] divide-y overflow-y-auto rounded-md border"
        >
          {requests.map((request) => (
            <li key={request.id} className="space-y-1.5 p-3">
              <Facts
                items={[
                  wishOf(request.action),
                  request.sessionPath[0]?.title,
                  request.projectName,
                  request.serverName,
                ]}
              />
              <RequestSubject request={request} />
            </li>
          ))}
        </ul>
        {decision === "reject" && (
          <div className="space-y-2">
            <ReasonInput />
            <p className="text-muted text-xs">
              {describeRejection(
                countOthers(requests),
                requests.some(({ siblings }) => siblings > 0),
              )}
            </p>
          </div>
        )}
        <DialogActions
          change={decide}
          submit={decision === "once" ? "Allow each once" : "Reject all"}
          look={decision === "once" ? "primary" : "danger"}
          onClose={onClose}
        />
      </Form>
    </Dialog>
  );
}

interface Props {
  selected: InboxRequest[];
  selectable: InboxRequest[];
  onSelect(ids: string[]): void;
}

/** It floats over the list, so that showing it moves no card. */
export function SelectionBar({ selected, selectable, onSelect }: Props) {
  // A copy, so that what is confirmed is what was listed when the dialog opened.
  const [batch, setBatch] = useState<Batch>();
  const unflagged = selectable.filter((request) => !request.risks?.length && !selected.includes(request));
  return (
    <>
      {selected.length > 0 && (
        <section
          aria-label="Selection"
          className="sticky bottom-3 mx-auto flex w-fit max-w-full flex-wrap items-center justify-center gap-2 rounded-xl border border-line-strong bg-surface py-2 pr-2 pl-4 shadow-lg"
        >
          <span role="status" className="mr-1 font-medium tabular-nums">
            {selected.length} selected
          </span>
          <Button
            look="primary"
            aria-keyshortcuts="Shift+A"
            onClick={() => setBatch({ decision: "once", requests: selected })}
          >
            Allow…
          </Button>
          <Button
            aria-keyshortcuts="Shift+R"
            onClick={() => setBatch({ decision: "reject", requests: selected })}
          >
            Reject…
          </Button>
          {unflagged.length > 0 && (
            <Button
              look="quiet"
              className="max-sm:order-last"
              onClick={() => onSelect([...selected, ...unflagged].map(({ id }) => id))}
            >
              Add {unflagged.length} unflagged
            </Button>
          )}
          <Button look="quiet" aria-label="Clear the selection" onClick={() => onSelect([])}>
            <X />
          </Button>
        </section>
      )}
      {batch && <BatchDialog {...batch} onClose={() => setBatch(undefined)} />}
    </>
  );
}

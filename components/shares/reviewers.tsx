import { useState } from "react";
import { Avatar } from "@/components/ui/avatar";
import { Dialog } from "@/components/ui/dialog";
import { DialogActions, DialogButton } from "@/components/ui/dialog-parts";
import { Form, Radios } from "@/components/ui/form";
import { PanelSection } from "@/components/ui/panel";
import type { Verdict } from "@/lib/contracts/shares";
import { useAskForReview, useGiveVerdict } from "@/lib/queries/shares";
import { PeopleChoice } from "./audience-fields";
import { CommentBox } from "./composer";
import { useReview } from "./review-context";
import { VerdictStatus } from "./thread-card";

function AskDialog({ onClose }: { onClose(): void }) {
  const { share } = useReview();
  const [people, setPeople] = useState<string[]>([]);
  const ask = useAskForReview(share.id);
  return (
    <Dialog title="Ask for a review" onClose={onClose}>
      <Form onValues={() => ask.mutate({ people }, { onSuccess: onClose })} className="space-y-4">
        <PeopleChoice label="Reviewers" chosen={people} onChange={setPeople} />
        {share.audience !== "team" && (
          <p className="text-muted text-xs">Whoever is asked can read this share from then on.</p>
        )}
        <DialogActions change={ask} submit="Ask" onClose={onClose} />
      </Form>
    </Dialog>
  );
}

const verdictChoices = [
  ["approved", "Approve"],
  ["changes-requested", "Request changes"],
] as const;

export function VerdictDialog({ onClose }: { onClose(): void }) {
  const { share } = useReview();
  const [verdict, setVerdict] = useState<Verdict["verdict"]>("approved");
  const [body, setBody] = useState("");
  const [revision] = useState(share.revision);
  const give = useGiveVerdict(share.id);
  return (
    <Dialog title="Your review" onClose={onClose}>
      <Form
        onValues={() => give.mutate({ verdict, body, revision }, { onSuccess: onClose })}
        className="space-y-4"
      >
        <Radios
          label="Verdict"
          name="verdict"
          value={verdict}
          options={verdictChoices}
          onChange={setVerdict}
        />
        <CommentBox aria-label="Summary" placeholder="A summary, if you like" value={body} onText={setBody} />
        <DialogActions change={give} submit="Submit review" onClose={onClose} />
      </Form>
    </Dialog>
  );
}

export function Reviewers({ canAsk }: { canAsk: boolean }) {
  const { reviewers } = useReview().share;
  const ask = canAsk && (
    <DialogButton
      look="quiet"
      className="-my-1 -mr-2"
      label="Ask…"
      aria-label="Ask for a review"
      render={(close) => <AskDialog onClose={close} />}
    />
  );
  return (
    <PanelSection title="Reviewers" action={ask}>
      {reviewers.length === 0 && <p className="px-1 text-muted">Nobody yet.</p>}
      {reviewers.map(({ id, name, state, outdated }) => (
        <p key={id} className="flex flex-wrap items-center gap-x-2 px-1">
          <Avatar name={name} />
          <span className="min-w-0 flex-1 truncate">{name}</span>
          <span className="flex text-xs">
            <VerdictStatus state={state} />
          </span>
          {outdated && <span className="w-full text-right text-muted text-xs">before the latest update</span>}
        </p>
      ))}
    </PanelSection>
  );
}

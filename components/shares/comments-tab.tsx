import { MessageSquare, Send } from "lucide-react";
import { useState } from "react";
import { Exact } from "@/components/code/exact";
import { Dialog } from "@/components/ui/dialog";
import { DialogActions, DialogButton } from "@/components/ui/dialog-parts";
import { Field, Form } from "@/components/ui/form";
import { PageBody, Snippet } from "@/components/ui/page";
import { EmptyState } from "@/components/ui/states";
import { plural } from "@/lib/contracts/format";
import { composeFeedback } from "@/lib/contracts/review-terms";
import type { Thread } from "@/lib/contracts/shares";
import { useSendFeedback } from "@/lib/queries/shares";
import { Composer } from "./composer";
import { useReview } from "./review-context";
import { useShareParams } from "./snapshot-view";
import { ThreadCard } from "./thread-card";

function SendDialog({ threads, onSent, onClose }: { threads: Thread[]; onSent(): void; onClose(): void }) {
  const { share } = useReview();
  const send = useSendFeedback(share.id);
  const [note, setNote] = useState("");
  // As it was when the dialog opened, so that no reply slips in just before the click.
  const [seen] = useState(threads);
  const expected = composeFeedback(seen, note);
  function onSuccess(): void {
    onClose();
    onSent();
  }
  return (
    <Dialog wide title="Send to the agent" onClose={onClose}>
      <Form
        onValues={() => send.mutate({ threads: seen.map(({ id }) => id), note, expected }, { onSuccess })}
        className="space-y-4"
      >
        <Field
          label="Opening words"
          placeholder="Please address these review comments."
          autoComplete="off"
          value={note}
          onChange={({ target }) => setNote(target.value)}
        />
        <Snippet>
          <Exact text={expected} />
        </Snippet>
        <p className="text-muted text-xs">This becomes the session's next prompt, under your name.</p>
        <DialogActions change={send} submit="Send" onClose={onClose} />
      </Form>
    </Dialog>
  );
}

function Subject({ thread: { anchor, subject } }: { thread: Thread }) {
  const [, setParams] = useShareParams();
  if (!anchor || !subject)
    return (
      <span className="text-muted">
        {anchor ? "On something that is no longer in this share" : "On the whole session"}
      </span>
    );
  const place = anchor.line
    ? ({ tab: "files" } as const)
    : ({ tab: "conversation", at: anchor.messageId, subagent: subject.subagent } as const);
  return (
    <button
      type="button"
      onClick={() => setParams(place, { history: "push" })}
      className="block min-w-0 max-w-full text-left hover:text-accent"
    >
      <span className="wrap-anywhere block text-muted">{subject.label}</span>
      <span className={`block truncate ${anchor.partId ? "font-mono" : ""}`}>{subject.quote}</span>
    </button>
  );
}

export function CommentsTab() {
  const { share, threads } = useReview();
  const [chosenIds, setChosenIds] = useState<string[]>([]);
  const chosen = threads.filter(({ id }) => chosenIds.includes(id));
  const canSend = share.session?.canAct;
  const isSendable = ({ comments }: Thread) => comments.some(({ body }) => body);

  function heading(thread: Thread) {
    if (!isSendable(thread)) return undefined;
    const toggle = (isOn: boolean) =>
      setChosenIds(isOn ? [...chosenIds, thread.id] : chosenIds.filter((id) => id !== thread.id));
    return (
      <div className="flex items-center justify-between gap-3 border-b bg-sunken px-3 py-1.5 text-xs">
        <Subject thread={thread} />
        {canSend && (
          <input
            type="checkbox"
            aria-label="Choose for the agent"
            checked={chosenIds.includes(thread.id)}
            onChange={({ target }) => toggle(target.checked)}
            className="size-4 shrink-0 accent-accent-solid"
          />
        )}
      </div>
    );
  }

  return (
    <>
      <PageBody narrow>
        {threads.length === 0 && (
          <EmptyState icon={MessageSquare} title="No comments yet">
            Comment beside a message or a tool call, on a line under Files, or here.
          </EmptyState>
        )}
        <div className="space-y-3 empty:hidden">
          {threads.map((thread) => (
            <ThreadCard key={thread.id} thread={thread} heading={heading(thread)} />
          ))}
        </div>
        <Composer place="general" target={{}} stays />
      </PageBody>
      {canSend && threads.some(isSendable) && (
        <div className="flex shrink-0 items-center justify-between gap-3 border-t px-4 py-2 sm:px-6">
          <p className="text-muted">
            {chosen.length > 0
              ? `${plural(chosen.length, "thread")} chosen`
              : "Tick the threads that the agent should get."}
          </p>
          <DialogButton
            look="primary"
            disabled={chosen.length === 0}
            label={
              <>
                <Send />
                Send to the agent…
              </>
            }
            render={(close) => (
              <SendDialog threads={chosen} onSent={() => setChosenIds([])} onClose={close} />
            )}
          />
        </div>
      )}
    </>
  );
}

import clsx from "clsx";
import { Check, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Avatar } from "@/components/ui/avatar";
import { Status } from "@/components/ui/badge";
import { Button, IconButton } from "@/components/ui/button";
import { Ago } from "@/components/ui/clock";
import { ConfirmDialog } from "@/components/ui/dialog-parts";
import { FormError } from "@/components/ui/form";
import { keyOfAnchor, splitMentions, verdictLabels } from "@/lib/contracts/review-terms";
import type { Anchor, Reviewer, Thread } from "@/lib/contracts/shares";
import { useActor } from "@/lib/queries/actor";
import { useDeleteComment, useResolveThread } from "@/lib/queries/shares";
import { Composer } from "./composer";
import { useReview } from "./review-context";

const verdictTones = { requested: "warn", approved: "good", "changes-requested": "bad" } as const;

export const VerdictStatus = ({ state }: Pick<Reviewer, "state">) => (
  <Status tone={verdictTones[state]}>{verdictLabels[state]}</Status>
);

function Comment({
  comment: { id, author, body, at },
  verdict,
}: {
  comment: Thread["comments"][number];
  verdict: Thread["verdict"];
}) {
  const { share } = useReview();
  const isOwn = useActor().id === author.id;
  const remove = useDeleteComment(share.id, id);
  const [isConfirming, setIsConfirming] = useState(false);
  const pieces = splitMentions(
    body,
    share.readers.map(({ name }) => name),
  );
  return (
    <div className="group/comment flex gap-2 px-3 pt-2.5">
      <Avatar name={author.name} />
      <div className="min-w-0 flex-1">
        <p className="flex flex-wrap items-center gap-x-2">
          <span className="font-medium">{author.name}</span>
          {verdict && <VerdictStatus state={verdict} />}
          <span className="text-muted text-xs">
            <Ago at={at} />
          </span>
        </p>
        <p className="wrap-anywhere whitespace-pre-wrap">
          {pieces.map((piece, index) =>
            index % 2 ? (
              // biome-ignore lint/suspicious/noArrayIndexKey: a piece is known only by its place
              <span key={index} className="font-medium text-accent">
                @{piece}
              </span>
            ) : (
              piece
            ),
          )}
          {!body && !verdict && <span className="text-muted italic">Deleted</span>}
        </p>
      </div>
      {isOwn && body && (
        <span className="-mt-1 focus-within:opacity-100 group-hover/comment:opacity-100 pointer-fine:opacity-0">
          <IconButton label="Delete this comment" icon={Trash2} onClick={() => setIsConfirming(true)} />
        </span>
      )}
      {isConfirming && (
        <ConfirmDialog
          question="Delete this comment?"
          confirm="Delete"
          change={remove}
          onClose={() => setIsConfirming(false)}
        >
          Replies to it stay.
        </ConfirmDialog>
      )}
    </div>
  );
}

export function ThreadCard({ thread, heading }: { thread: Thread; heading?: ReactNode }) {
  const { share, composing, open } = useReview();
  const { id, comments, verdict, resolvedBy, sentAt } = thread;
  const resolve = useResolveThread(share.id, id);
  return (
    <section
      aria-label={`Thread by ${comments[0]?.author.name}`}
      className={clsx(
        "overflow-hidden rounded-lg border bg-surface",
        resolvedBy ? "text-muted" : "border-line-strong shadow-xs",
      )}
    >
      {heading}
      {comments.map((comment, index) => (
        <Comment key={comment.id} comment={comment} verdict={index === 0 ? verdict : null} />
      ))}
      {composing.includes(id) ? (
        <div className="p-3">
          <Composer place={id} target={{ threadId: id }} />
        </div>
      ) : (
        <div className="flex flex-wrap items-center py-1 pr-3 pl-7">
          <Button look="quiet" onClick={() => open(id)}>
            Reply
          </Button>
          {!verdict && (
            <Button
              look="quiet"
              busy={resolve.isPending}
              onClick={() => resolve.mutate({ resolved: !resolvedBy })}
            >
              {resolvedBy ? "Reopen" : "Resolve"}
            </Button>
          )}
          <span className="ml-auto flex items-center gap-3 text-muted text-xs">
            {sentAt && (
              <span>
                Sent to the agent <Ago at={sentAt} />
              </span>
            )}
            {resolvedBy && (
              <span className="flex items-center gap-1">
                <Check className="size-3" />
                Resolved by {resolvedBy}
              </span>
            )}
          </span>
          <FormError error={resolve.error} />
        </div>
      )}
    </section>
  );
}

/** The threads at one place, and the box for a new one once that is opened. */
export function ThreadsAt({ anchor, className }: { anchor: Anchor; className: string }) {
  const { threadsAt, composing } = useReview();
  const [threads, key] = [threadsAt(anchor), keyOfAnchor(anchor)];
  if (threads.length === 0 && !composing.includes(key)) return null;
  return (
    <div className={clsx("space-y-2", className)}>
      {threads.map((thread) => (
        <ThreadCard key={thread.id} thread={thread} />
      ))}
      {composing.includes(key) && <Composer place={key} target={{ anchor }} />}
    </div>
  );
}

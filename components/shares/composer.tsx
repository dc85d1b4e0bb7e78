import { type ComponentProps, useEffect, useRef, useState } from "react";
import { Avatar } from "@/components/ui/avatar";
import { Button } from "@/components/ui/button";
import { Form, FormError, Textarea } from "@/components/ui/form";
import { maxCommentLength } from "@/lib/contracts/review-terms";
import type { NewComment } from "@/lib/contracts/shares";
import { useActor } from "@/lib/queries/actor";
import { useAddComment } from "@/lib/queries/shares";
import { useReview } from "./review-context";

const namesOffered = 4;

/** Offers readers' names after an `@`. Ctrl or Cmd with Enter submits. */
export function CommentBox({
  value,
  onText,
  ...props
}: Omit<ComponentProps<"textarea">, "value"> & { value: string; onText(text: string): void }) {
  const { share } = useReview();
  const { id: ownId } = useActor();
  const box = useRef<HTMLTextAreaElement>(null);
  const [caret, setCaret] = useState(0);
  const typed = /(?<![\w.])@([^@\n]{0,30})$/.exec(value.slice(0, caret))?.[1];
  const offered =
    typed === undefined
      ? []
      : share.readers
          .filter(({ id, name }) => id !== ownId && name.toLowerCase().startsWith(typed.toLowerCase()))
          .slice(0, namesOffered);

  function complete(name: string): void {
    box.current?.setRangeText(`${name} `, caret - (typed?.length ?? 0), caret, "end");
    box.current?.focus();
    setCaret(box.current?.selectionStart ?? 0);
    onText(box.current?.value ?? value);
  }

  return (
    <div className="space-y-1.5">
      <Textarea
        {...props}
        ref={box}
        className="max-h-60 min-h-16"
        maxLength={maxCommentLength}
        value={value}
        onSelect={({ currentTarget }) => setCaret(currentTarget.selectionStart)}
        onChange={({ target }) => {
          setCaret(target.selectionStart);
          onText(target.value);
        }}
        onKeyDown={({ key, ctrlKey, metaKey, currentTarget }) =>
          key === "Enter" && (ctrlKey || metaKey) && currentTarget.form?.requestSubmit()
        }
      />
      <div className="flex flex-wrap gap-1.5 empty:hidden">
        {offered.map(({ id, name }) => (
          <Button key={id} aria-label={`Mention ${name}`} onClick={() => complete(name)}>
            <Avatar name={name} />
            {name}
          </Button>
        ))}
      </div>
    </div>
  );
}

/** `place` names where it stands, so that its text is found again. One that `stays` is always there. */
export function Composer({
  place,
  target,
  stays,
}: {
  place: string;
  target: Omit<NewComment, "body">;
  stays?: boolean;
}) {
  const { share, texts, close } = useReview();
  const [body, setBody] = useState(texts.get(place) ?? "");
  // Not when it only scrolls back into view.
  const [isNew] = useState(!stays && !texts.has(place));
  const add = useAddComment(share.id);
  useEffect(() => void texts.set(place, body), [texts, place, body]);

  async function submit(): Promise<void> {
    await add.mutateAsync({ ...target, body });
    setBody("");
    close(place);
  }

  const word = target.threadId ? "Reply" : "Comment";
  return (
    <Form onValues={() => add.isPending || submit().catch(() => {})} className="space-y-2">
      <CommentBox
        aria-label={word}
        autoFocus={isNew}
        required
        placeholder={stays ? "Comment on the whole session. @ mentions someone." : "@ mentions someone"}
        value={body}
        onText={setBody}
      />
      <FormError error={add.error} />
      <div className="flex justify-end gap-2">
        {!stays && (
          <Button look="quiet" onClick={() => close(place)}>
            Cancel
          </Button>
        )}
        <Button type="submit" look={stays ? "plain" : "primary"} busy={add.isPending}>
          {word}
        </Button>
      </div>
    </Form>
  );
}

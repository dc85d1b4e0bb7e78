import { useQueryClient } from "@tanstack/react-query";
import { Eye, EyeOff, Trash2, X } from "lucide-react";
import { useRouter } from "next/navigation";
import { createContext, useContext, useEffect, useState } from "react";
import { MarginContext, type Spot } from "@/components/transcript/margin";
import { Tag } from "@/components/ui/badge";
import { Button, IconButton } from "@/components/ui/button";
import { DetailHeader } from "@/components/ui/detail-header";
import { Dialog } from "@/components/ui/dialog";
import { DialogActions, DialogButton, ErrorDialog } from "@/components/ui/dialog-parts";
import { Form, Input, Select } from "@/components/ui/form";
import { PanelSection } from "@/components/ui/panel";
import { Trail } from "@/components/ui/trail";
import { plural, shortened } from "@/lib/contracts/format";
import type { Audience, Edits, ShareDetail } from "@/lib/contracts/shares";
import { useEditDraft, usePublish, useRevokeShare } from "@/lib/queries/shares";
import { AudienceFields } from "./audience-fields";
import { factsOf, SnapshotView } from "./snapshot-view";

type Draft = NonNullable<ShareDetail["draft"]>;

interface Editing {
  edits: Edits;
  /** One edit at a time, since each is made to the result of the last. */
  isBusy: boolean;
  edit(change: Partial<Edits>): void;
}

const EditingContext = createContext<Editing | undefined>(undefined);

function Beside({ message, part, isMain }: Spot) {
  const { edits, isBusy, edit } = useContext(EditingContext) as Editing;
  const hide = (partId: string) => edit({ hidden: [...edits.hidden, { messageId: message.id, partId }] });
  const show = () =>
    edit({
      hidden: edits.hidden.filter(({ messageId, partId }) => messageId !== message.id || partId !== part?.id),
    });
  const files = (part ? [part] : isMain ? message.parts : []).filter(({ type }) => type === "file");
  return (
    <span className="flex w-16 justify-end sm:w-14">
      {part?.type === "tool" && (
        <IconButton
          label={part.hidden ? "Show its output" : "Hide its output"}
          icon={part.hidden ? Eye : EyeOff}
          // What the share had hidden already is not in a preview made from it.
          disabled={isBusy || (part.hidden && !edits.hidden.some(({ partId }) => partId === part.id))}
          onClick={part.hidden ? show : () => hide(part.id)}
        />
      )}
      {files.length > 0 && (
        <IconButton
          label="Hide its attachments"
          icon={EyeOff}
          disabled={isBusy}
          onClick={() =>
            edit({
              hidden: [...edits.hidden, ...files.map(({ id }) => ({ messageId: message.id, partId: id }))],
            })
          }
        />
      )}
      {isMain ? (
        <IconButton
          label="Drop this message"
          icon={Trash2}
          disabled={isBusy}
          onClick={() => edit({ dropped: [...edits.dropped, message.id] })}
        />
      ) : (
        <span className="w-8 sm:w-7" />
      )}
    </span>
  );
}

const margin = { Beside };

/** Text that is selected in the preview goes into the field, so that masking it takes one more click. */
function useSelectedText(onSelect: (text: string) => void): void {
  useEffect(() => {
    function follow(): void {
      const selection = getSelection();
      const text = selection?.toString().trim();
      if (
        text &&
        selection?.anchorNode?.parentElement?.closest("article, section") &&
        !document.activeElement?.matches("input")
      )
        onSelect(text);
    }
    document.addEventListener("selectionchange", follow);
    return () => document.removeEventListener("selectionchange", follow);
  }, [onSelect]);
}

function Masks({ edits: { masks }, isBusy, edit, counts }: Editing & { counts: number[] }) {
  const [text, setText] = useState("");
  useSelectedText(setText);
  return (
    <PanelSection title="Mask">
      <Form
        onValues={() => {
          edit({ masks: [...new Set([...masks, text.trim()])] });
          setText("");
        }}
        className="flex gap-1.5"
      >
        <Input
          aria-label="Text to mask"
          placeholder="Type or select text"
          autoComplete="off"
          required
          minLength={2}
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
        <Button type="submit" disabled={isBusy}>
          Mask
        </Button>
      </Form>
      <ul aria-label="Masks">
        {masks.map((mask, index) => (
          <li key={mask} className="flex items-center gap-2 pl-1">
            <span className="mr-auto truncate font-mono text-xs">{mask}</span>
            <span className={`shrink-0 text-xs tabular-nums ${counts[index] ? "text-muted" : "text-warn"}`}>
              {counts[index] ? `${counts[index]}×` : "not found"}
            </span>
            <IconButton
              label={`Stop masking ${mask}`}
              icon={X}
              disabled={isBusy}
              onClick={() => edit({ masks: masks.toSpliced(index, 1) })}
            />
          </li>
        ))}
      </ul>
      <p className="px-1 text-muted text-xs">
        Known secrets are masked already, and home directories are shortened. Images are not searched.
      </p>
    </PanelSection>
  );
}

function Panel({
  title,
  draft: { allTurns, maskCounts },
  ...editing
}: Editing & { title: string; draft: Draft }) {
  const { edits, isBusy, edit } = editing;
  const { from = 1, to = allTurns.length } = edits.turns;
  const turns = allTurns.map(
    (text, index) => [`${index + 1}`, `${index + 1}. ${shortened(text, 50)}`] as const,
  );
  const leftOut = [
    ["dropped", `${plural(edits.dropped.length, "message")} dropped`],
    ["hidden", `${plural(edits.hidden.length, "output")} hidden`],
  ] as const;
  return (
    <>
      <PanelSection title="Title">
        <Input
          key={title}
          aria-label="Title"
          defaultValue={title}
          maxLength={300}
          onBlur={({ target: { value } }) => value.trim() && value !== title && edit({ title: value })}
        />
      </PanelSection>
      {turns.length > 1 && (
        <PanelSection title="From and through">
          <fieldset disabled={isBusy} className="min-w-0 space-y-1.5">
            <Select
              full
              label="First turn"
              value={`${from}`}
              options={turns.slice(0, to)}
              onChange={(turn) => edit({ turns: { ...edits.turns, from: Number(turn) } })}
            />
            <Select
              full
              label="Last turn"
              value={`${to}`}
              options={turns.slice(from - 1)}
              onChange={(turn) => edit({ turns: { ...edits.turns, to: Number(turn) } })}
            />
          </fieldset>
        </PanelSection>
      )}
      <Masks {...editing} counts={maskCounts} />
      <PanelSection title="Left out">
        {leftOut.map(
          ([name, words]) =>
            edits[name].length > 0 && (
              <p key={name} className="flex items-center justify-between pl-1">
                {words}
                <Button look="quiet" disabled={isBusy} onClick={() => edit({ [name]: [] })}>
                  Bring back
                </Button>
              </p>
            ),
        )}
        <p className="px-1 text-muted text-xs">
          The buttons beside the conversation drop a message or hide a tool's output.
        </p>
      </PanelSection>
    </>
  );
}

function PublishDialog({
  share: { id, revision },
  draft: { updates },
  onClose,
}: {
  share: ShareDetail;
  draft: Draft;
  onClose(): void;
}) {
  const [audience, setAudience] = useState<Audience>("team");
  const publish = usePublish(id);
  const [router, client] = [useRouter(), useQueryClient()];
  const onSuccess = () =>
    updates ? router.replace(`/reviews/${updates}`) : client.invalidateQueries({ queryKey: ["shares"] });
  return (
    <Dialog title={updates ? "Update the share?" : "Share this session"} onClose={onClose}>
      <Form
        onValues={() => publish.mutate({ revision, audience: updates ? undefined : audience }, { onSuccess })}
        className="space-y-4"
      >
        {updates ? (
          <p className="text-muted">Its readers get this in place of what they have now. Comments stay.</p>
        ) : (
          <AudienceFields audience={audience} onChange={setAudience} />
        )}
        <DialogActions change={publish} submit={updates ? "Update" : "Share"} onClose={onClose} />
      </Form>
    </Dialog>
  );
}

export function DraftView({ share, draft }: { share: ShareDetail; draft: Draft }) {
  const change = useEditDraft(share.id);
  const discard = useRevokeShare(share.id);
  const router = useRouter();
  const editing: Editing = {
    edits: draft.edits,
    isBusy: change.isPending,
    edit: (edits) => change.mutate({ ...draft.edits, ...edits }),
  };
  const back = draft.updates
    ? `/reviews/${draft.updates}`
    : share.session
      ? `/sessions/${share.session.id}`
      : "/reviews";
  return (
    <EditingContext value={editing}>
      <DetailHeader
        before={
          <>
            <Trail steps={[{ href: "/reviews", title: "Reviews" }]} />
            <Tag>Preview</Tag>
          </>
        }
        title={share.title}
        facts={["Only you see this. It is exactly what readers will get", ...factsOf(share)]}
      >
        <Button
          look="quiet"
          busy={discard.isPending}
          onClick={() => discard.mutate(undefined, { onSettled: () => router.replace(back) })}
        >
          Discard
        </Button>
        <DialogButton
          look="primary"
          disabled={change.isPending}
          label={draft.updates ? "Update…" : "Share…"}
          render={(close) => <PublishDialog share={share} draft={draft} onClose={close} />}
        />
      </DetailHeader>
      <MarginContext value={margin}>
        <SnapshotView
          path={`/shares/${share.id}`}
          snapshot={share}
          panel={{
            label: "Mask and trim",
            content: <Panel title={share.title} draft={draft} {...editing} />,
          }}
        />
      </MarginContext>
      <ErrorDialog title="That was not applied" change={change} />
    </EditingContext>
  );
}

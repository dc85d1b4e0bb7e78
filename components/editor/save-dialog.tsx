import { applyPatch } from "diff";
import { useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { DialogActions } from "@/components/ui/dialog-parts";
import { Form, Segmented } from "@/components/ui/form";
import { Notice } from "@/components/ui/states";
import { useSaveDefinition } from "@/lib/queries/definitions";
import { Changes, patchBetween, WholeText } from "./changes";
import type { Document } from "./use-document";

interface Props {
  document: Document;
  onClose(): void;
}

const sides = [
  ["difference", "Difference"],
  ["theirs", "On the server"],
  ["mine", "Your draft"],
] as const;

function Conflict({ document: { file, saved, text, draft, begin, discard }, onClose }: Props) {
  const [side, setSide] = useState<(typeof sides)[number][0]>("difference");
  const patch = patchBetween(draft?.base ?? "", text);
  const combined =
    patch && draft?.version && applyPatch(saved, patch, { fuzzFactor: 2, autoConvertLineEndings: false });
  return (
    <div className="space-y-3">
      <Notice tone="warn">
        {file.version ? "The file changed after you began" : "The file was deleted after you began"}, so
        nothing was saved.
      </Notice>
      <Segmented label="Show" value={side} options={sides} onChange={setSide} />
      {side === "difference" ? (
        <Changes before={saved} after={text} />
      ) : (
        <WholeText text={side === "mine" ? text : saved} label="Text" />
      )}
      <div className="flex flex-wrap justify-end gap-2 pt-1">
        <Button look="quiet" onClick={onClose}>
          Cancel
        </Button>
        <Button
          look="danger"
          onClick={() => {
            discard();
            onClose();
          }}
        >
          Discard my draft
        </Button>
        <Button onClick={() => begin(text, draft?.revision)}>Keep my draft</Button>
        {combined && (
          <Button look="primary" onClick={() => begin(combined, draft?.revision)}>
            Combine both
          </Button>
        )}
      </div>
    </div>
  );
}

function Review({ document, onClose, onSaved }: Props & { onSaved(): void }) {
  const { placeId, file, saved, text, draft, refusal, discard } = document;
  const save = useSaveDefinition(placeId);
  async function submit(): Promise<void> {
    await save.mutateAsync({
      path: file.path,
      version: draft ? draft.version : file.version,
      text,
      revision: draft?.revision,
    });
    onSaved();
    discard();
    onClose();
  }
  return (
    <Form onValues={() => submit().catch(() => {})} className="space-y-3">
      <Changes before={saved} after={text} />
      {refusal ? (
        <Notice tone="bad" action={<Button onClick={onClose}>Back to the editor</Button>}>
          This cannot be saved. Line {refusal.line}: {refusal.message}
        </Notice>
      ) : (
        <DialogActions change={save} submit="Save" onClose={onClose} />
      )}
    </Form>
  );
}

export function SaveDialog({ onSaved, ...props }: Props & { onSaved(): void }) {
  const { file, isStale } = props.document;
  return (
    <Dialog wide title={`Save ${file.path}`} onClose={props.onClose}>
      {isStale ? <Conflict {...props} /> : <Review {...props} onSaved={onSaved} />}
    </Dialog>
  );
}

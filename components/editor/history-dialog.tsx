import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Button } from "@/components/ui/button";
import { Ago } from "@/components/ui/clock";
import { Dialog } from "@/components/ui/dialog";
import { Pager, usePager } from "@/components/ui/pager";
import { Loaded } from "@/components/ui/states";
import type { Revision } from "@/lib/contracts/definitions/shapes";
import { capitalised } from "@/lib/contracts/format";
import { revisionQuery, revisionsQuery } from "@/lib/queries/definitions";
import { Changes } from "./changes";
import type { Document } from "./use-document";

interface Props {
  document: Document;
  onClose(): void;
}

function Chosen({
  document,
  revision,
  previous,
  onClose,
}: Props & { revision: Revision; previous: Revision | undefined }) {
  const { placeId, file, isDirty, isReadOnly, begin } = document;
  const query = useQuery(revisionQuery(placeId, revision.id));
  const before = useQuery({ ...revisionQuery(placeId, previous?.id ?? ""), enabled: previous !== undefined });
  return (
    <Loaded query={before.isLoading ? before : query}>
      {({ text }) => (
        <div className="space-y-3">
          <Changes before={before.data?.text ?? ""} after={revision.action === "deleted" ? "" : text} />
          <div className="flex justify-end gap-2">
            <Button look="quiet" onClick={onClose}>
              Close
            </Button>
            {!isReadOnly && revision.version !== file.version && (
              <Button
                look="primary"
                onClick={() => {
                  begin(text, revision.id);
                  onClose();
                }}
              >
                {isDirty ? "Replace my draft with this text" : "Restore this text"}
              </Button>
            )}
          </div>
        </div>
      )}
    </Loaded>
  );
}

export function HistoryDialog(props: Props) {
  const { placeId, file } = props.document;
  const [cursor, setCursor] = useState<string | null>(null);
  const [chosenId, setChosenId] = useState<string>();
  const pager = usePager(cursor, setCursor);
  return (
    <Dialog wide title={`History of ${file.path}`} onClose={props.onClose}>
      <Loaded query={useQuery(revisionsQuery(placeId, file.path, cursor))}>
        {({ items, nextCursor }) => {
          const index = Math.max(
            0,
            items.findIndex(({ id }) => id === chosenId),
          );
          const chosen = items[index];
          if (!chosen)
            return <p className="text-muted">Its history begins with the first change that is made here.</p>;
          return (
            <div className="grid gap-4 sm:grid-cols-[14rem_minmax(0,1fr)]">
              <div className="max-h-48 overflow-y-auto sm:max-h-96">
                {items.map(({ id, action, author, at }) => (
                  <button
                    key={id}
                    type="button"
                    aria-pressed={id === chosen.id}
                    onClick={() => setChosenId(id)}
                    className="block w-full rounded-md px-2 py-1.5 text-left hover:bg-sunken aria-pressed:bg-hover"
                  >
                    <span className="block truncate font-medium">{author ?? "Outside Wheelhouse"}</span>
                    <span className="text-muted text-xs">
                      {capitalised(action)} <Ago at={at} />
                    </span>
                  </button>
                ))}
                <Pager {...pager} next={nextCursor} busy={false} />
              </div>
              <Chosen {...props} revision={chosen} previous={items[index + 1]} />
            </div>
          );
        }}
      </Loaded>
    </Dialog>
  );
}

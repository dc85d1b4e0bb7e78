import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { pressShortcut } from "@/components/ui/keys";
import type { InboxRequest } from "@/lib/contracts/requests";
import { KeptCard, useKeptRequests } from "./kept-cards";
import { SelectionBar } from "./selection-bar";

const isSelectable = ({ kind, canAct, status }: InboxRequest) =>
  kind === "permission" && canAct && status === "pending";

export function RequestQueue({ pending, empty }: { pending: InboxRequest[]; empty: ReactNode }) {
  const { kept, dropEnded } = useKeptRequests(pending);
  const [selectedIds, setSelectedIds] = useState<string[]>([]);
  if (kept.length === 0) return empty;

  const selectable = pending.filter(isSelectable);
  const selectionOf = ({ id }: InboxRequest) => ({
    selected: selectedIds.includes(id),
    onChange: (selected: boolean) =>
      setSelectedIds(selected ? [...selectedIds, id] : selectedIds.filter((other) => other !== id)),
  });

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only hears the keys of the controls inside it
    <div className="space-y-3" onKeyDown={(event) => event.shiftKey && pressShortcut(event)}>
      {kept.map((each, place) => (
        <KeptCard
          key={each.request.id}
          {...each}
          place={place}
          selection={each.isListed && isSelectable(each.request) ? selectionOf(each.request) : undefined}
        />
      ))}
      {kept.length > pending.length && (
        <div className="text-center">
          <Button look="quiet" onClick={dropEnded}>
            Clear the handled ones
          </Button>
        </div>
      )}
      <SelectionBar
        selected={selectable.filter(({ id }) => selectedIds.includes(id))}
        selectable={selectable}
        onSelect={setSelectedIds}
      />
    </div>
  );
}

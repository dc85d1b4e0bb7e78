import { useQuery } from "@tanstack/react-query";
import { usePlaces } from "@/components/definitions/place-picker";
import { Changes } from "@/components/editor/changes";
import { Status, type Tone } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { DialogActions } from "@/components/ui/dialog-parts";
import { Form } from "@/components/ui/form";
import { Loaded } from "@/components/ui/states";
import { plural } from "@/lib/contracts/format";
import type { Plan } from "@/lib/contracts/setup";
import { type Proposal, previewQuery, useApply } from "@/lib/queries/setup";
import { Disclosure } from "./parts";

type Item = Plan["items"][number];

const states: Record<Item["state"], [Tone, string]> = {
  new: ["good", "New"],
  changed: ["warn", "Changes"],
  same: ["neutral", "Up to date"],
  skipped: ["hollow", "Left out"],
  written: ["good", "Written"],
  failed: ["bad", "Failed"],
};

/** Those for one file go under one heading, since it is written once. */
function byFile(items: Item[]): (Item & { sources: string[] })[] {
  const files = new Map<string, Item & { sources: string[] }>();
  for (const [index, item] of items.entries()) {
    const key = item.to ? [item.placeId, item.to, item.state].join() : `${index}`;
    const { notes = [], sources = [] } = files.get(key) ?? {};
    files.set(key, {
      ...item,
      notes: [...new Set([...notes, ...item.notes])],
      sources: [...new Set([...sources, item.from ?? ""])],
    });
  }
  return [...files.values()];
}

function PlanItems({ items, namesPlaces }: { items: Item[]; namesPlaces: boolean }) {
  const places = usePlaces();
  const files = byFile(items);
  if (files.length === 0)
    return <p className="rounded-md border px-3 py-6 text-center text-muted">Nothing was found.</p>;
  return (
    <ul aria-label="Files" className="max-h-[60vh] divide-y overflow-y-auto rounded-md border">
      {files.map(({ placeId, to, state, sources, notes, before, after }) => (
        <li key={[placeId, to, state, sources, notes].join()} className="space-y-1 px-3 py-2">
          <div className="flex items-start justify-between gap-3">
            <span className="wrap-anywhere min-w-0">
              {namesPlaces && (
                <span className="mr-2 font-medium">{places.find(({ id }) => id === placeId)?.label}</span>
              )}
              <span className="font-mono text-xs">{to ?? sources[0]}</span>
            </span>
            <Status tone={states[state][0]}>{states[state][1]}</Status>
          </div>
          {notes.map((note) => (
            <p key={note} className="wrap-anywhere text-muted text-xs">
              {note}
            </p>
          ))}
          {after !== undefined && (
            <Disclosure
              isOpenAtFirst={files.length === 1}
              className="text-muted text-xs"
              summary={to && sources[0] && sources[0] !== to ? `From ${sources.join(", ")}` : "The change"}
            >
              <Changes before={before ?? ""} after={after} />
            </Disclosure>
          )}
        </li>
      ))}
    </ul>
  );
}

/** Shows what would be written, and afterwards what became of each file. */
export function PlanDialog({
  title,
  proposal,
  onClose,
}: {
  title: string;
  proposal: Proposal;
  onClose(): void;
}) {
  const apply = useApply(proposal);
  const preview = useQuery(previewQuery(proposal));
  return (
    <Dialog wide title={title} onClose={onClose}>
      <Loaded query={preview}>
        {({ items, version }) => {
          const due = apply.data ? 0 : byFile(items).filter(({ after }) => after !== undefined).length;
          return (
            <Form onValues={() => (due > 0 ? apply.mutate(version) : onClose())} className="space-y-3">
              <PlanItems items={apply.data?.items ?? items} namesPlaces={proposal.route === "copies"} />
              {due > 0 ? (
                <DialogActions change={apply} submit={`Write ${plural(due, "file")}`} onClose={onClose} />
              ) : (
                <div className="flex justify-end pt-1">
                  <Button type="submit">Done</Button>
                </div>
              )}
            </Form>
          );
        }}
      </Loaded>
    </Dialog>
  );
}

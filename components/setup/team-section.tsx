import { useQuery } from "@tanstack/react-query";
import Link from "next/link";
import { useState } from "react";
import { usePlaces } from "@/components/definitions/place-picker";
import { displayName } from "@/components/definitions/words";
import { Status, Tag } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { DialogActions, DialogButton } from "@/components/ui/dialog-parts";
import { Form, FormError, Option } from "@/components/ui/form";
import { ListRow } from "@/components/ui/page";
import { Loaded, Notice } from "@/components/ui/states";
import { hasFrontmatter, isGlobalPlace } from "@/lib/contracts/definitions/paths";
import { plural } from "@/lib/contracts/format";
import { presetNames, presets } from "@/lib/contracts/presets";
import type { Copies, Copy } from "@/lib/contracts/setup";
import { allDefinitionsQuery } from "@/lib/queries/definitions";
import { copiesQuery } from "@/lib/queries/setup";
import { ListCard, type SectionProps, urlOfFile } from "./parts";
import { PlanDialog } from "./plan-dialog";

interface CopyProps {
  placeId: string;
  title: string;
  what: Copy["what"];
  onClose(): void;
}

function CopyDialog({ placeId, title, what, onClose }: CopyProps) {
  const places = usePlaces().filter(
    ({ id, server }) => server.access.act && !isGlobalPlace(id) && (id !== placeId || "preset" in what),
  );
  const [targets, setTargets] = useState<string[]>([]);
  const [isChosen, setIsChosen] = useState(false);
  if (isChosen)
    return (
      <PlanDialog
        title={title}
        proposal={{ placeId, route: "copies", body: { what, targets } }}
        onClose={onClose}
      />
    );
  return (
    <Dialog title={title} onClose={onClose}>
      <Form onValues={() => setIsChosen(targets.length > 0)} className="space-y-3">
        <div className="max-h-[45vh] space-y-1.5 overflow-y-auto">
          {places.length === 0 && <p className="text-muted">There is no other checkout where you may act.</p>}
          {places.map(({ id, label }) => (
            <Option
              key={id}
              type="checkbox"
              label={label}
              required={targets.length === 0}
              checked={targets.includes(id)}
              onChange={({ target }) =>
                setTargets(target.checked ? [...targets, id] : targets.filter((each) => each !== id))
              }
            />
          ))}
        </div>
        <DialogActions change={{ isPending: false, error: null }} submit="Preview" onClose={onClose}>
          <Button className="mr-auto" onClick={() => setTargets(places.map(({ id }) => id))}>
            Select all
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}

function CopyList({ copies }: Pick<Copies["items"][number], "copies">) {
  const places = usePlaces();
  if (copies.length === 0) return <p className="text-muted text-xs">No other checkout has it.</p>;
  const drifted = copies.filter(({ isSame }) => !isSame);
  const same = copies.length - drifted.length;
  return (
    <p className="flex flex-wrap gap-x-4 gap-y-1 text-xs">
      {same > 0 && <Status tone="good">The same in {plural(same, "other checkout")}</Status>}
      {drifted.map((file) => (
        <Link key={file.placeId + file.path} href={urlOfFile(file)} className="hover:underline">
          <Status tone="warn">{places.find(({ id }) => id === file.placeId)?.label} differs</Status>
        </Link>
      ))}
    </p>
  );
}

export function TeamSection({ placeId }: SectionProps) {
  const places = usePlaces();
  const comparison = useQuery({ ...copiesQuery(placeId), enabled: false, gcTime: 0 });
  const definitions = useQuery(allDefinitionsQuery(placeId));
  const mayCopy = places.some(({ server }) => server.access.act);
  const copyButton = (label: string, title: string, what: Copy["what"]) =>
    mayCopy && (
      <DialogButton
        label={label}
        render={(close) => (
          <CopyDialog
            placeId={placeId}
            title={title}
            what={what}
            onClose={() => {
              close();
              if (comparison.data) comparison.refetch();
            }}
          />
        )}
      />
    );
  return (
    <>
      <FormError error={comparison.error} />
      {comparison.data?.unread.map(({ placeId: other, reason }) => (
        <Notice key={other} tone="warn">
          {places.find(({ id }) => id === other)?.label} was not compared. {reason}
        </Notice>
      ))}
      <Loaded query={definitions}>
        {({ items }) => (
          <ListCard
            title="This checkout's definitions"
            action={
              <Button busy={comparison.isFetching} onClick={() => comparison.refetch()}>
                Compare with other checkouts
              </Button>
            }
            items={items.filter(({ kind }) => hasFrontmatter(kind))}
            nameOf={({ path }) => path}
            empty="It has no agents, commands or skills to copy."
          >
            {({ kind, name, path }) => {
              const found = comparison.data?.items.find((each) => each.path === path);
              return (
                <>
                  <ListRow name={displayName(kind, name)} tags={<Tag>{kind}</Tag>} facts={[path]}>
                    {copyButton("Copy to…", `Copy ${displayName(kind, name)}`, { path })}
                  </ListRow>
                  {found && <CopyList copies={found.copies} />}
                </>
              );
            }}
          </ListCard>
        )}
      </Loaded>
      {/* Not before the list above, which would push it down. */}
      {!definitions.isPending && (
        <ListCard title="Presets" items={presetNames} nameOf={(name) => presets[name].label} empty="">
          {(preset) => (
            <ListRow name={presets[preset].label} facts={[presets[preset].note]}>
              {copyButton("Apply to…", presets[preset].label, { preset })}
            </ListRow>
          )}
        </ListCard>
      )}
    </>
  );
}

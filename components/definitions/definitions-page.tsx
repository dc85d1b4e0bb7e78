"use client";

import { useQuery } from "@tanstack/react-query";
import { Plus, Server } from "lucide-react";
import { useQueryStates } from "nuqs";
import { useEffect } from "react";
import { ButtonLink } from "@/components/ui/button";
import { Ago } from "@/components/ui/clock";
import { DialogButton } from "@/components/ui/dialog-parts";
import { SearchInput } from "@/components/ui/form";
import { Card, CardNote, FilterBar, PageBody } from "@/components/ui/page";
import { Pager, usePager } from "@/components/ui/pager";
import { setPreference } from "@/components/ui/preference";
import { EmptyState, Loaded, Loading, Notice } from "@/components/ui/states";
import { editorUrl, listFilters } from "@/lib/contracts/definitions/links";
import { isGlobalPlace, type Kind } from "@/lib/contracts/definitions/paths";
import type { DefinitionList } from "@/lib/contracts/definitions/shapes";
import { definitionsQuery, definitionUsageQuery, liveQuery } from "@/lib/queries/definitions";
import { useDraftPaths } from "@/lib/queries/drafts";
import { FileRow, OtherRow } from "./definition-rows";
import { NewDialog } from "./name-dialog";
import { PlacePicker } from "./place-picker";
import { ReloadNotice } from "./reload-notice";
import { UnsavedCard } from "./unsaved-card";
import { kindWords } from "./words";

interface Props {
  placeId: string;
  kind: Kind;
}

function NewButton({ placeId, kind }: Props) {
  const label = (
    <>
      <Plus />
      New {kindWords[kind].noun}
    </>
  );
  if (kind === "rules")
    return (
      <ButtonLink
        look="primary"
        href={editorUrl(kind, { in: placeId, path: "AGENTS.md", template: "outline" })}
      >
        {label}
      </ButtonLink>
    );
  return (
    <DialogButton
      look="primary"
      label={label}
      render={(close) => <NewDialog placeId={placeId} kind={kind} onClose={close} />}
    />
  );
}

function Lists({
  placeId,
  kind,
  list,
  find,
  pager,
}: Props & { list: DefinitionList; find: string; pager: ReturnType<typeof usePager> }) {
  const { items, place, outdated, readAt, nextCursor } = list;
  const liveAnswer = useQuery({ ...liveQuery(placeId), enabled: kind !== "rules" });
  const live = kind === "rules" ? undefined : liveAnswer.data;
  const usage = useQuery(definitionUsageQuery(placeId)).data?.items ?? [];
  const drafts = useDraftPaths(placeId);
  const usageOf = (name: string) => usage.find((each) => each.kind === kind && each.name === name);
  const matches = (each: { name: string; description: string | null }) =>
    `${each.name} ${each.description ?? ""}`.toLowerCase().includes(find.trim().toLowerCase());
  const files = items.filter(matches);
  const others =
    live?.others
      .filter((each) => each.kind === kind && matches(each))
      .sort((a, b) => Number(a.hidden) - Number(b.hidden)) ?? [];
  const { icon, plural, purpose, noun } = kindWords[kind];
  const limit = place.cannotSave ?? place.cannotRemove;

  return (
    <>
      {outdated && (
        <Notice tone="warn">
          This is how the files were <Ago at={readAt} />. {outdated}
        </Notice>
      )}
      {live && !outdated && <ReloadNotice placeId={placeId} place={place} live={live} />}
      <Card
        title={isGlobalPlace(placeId) ? "For every project" : "In this checkout"}
        action={<span className="min-w-0 truncate font-mono text-muted text-xs">{place.directory}</span>}
      >
        {items.length === 0 && (
          <EmptyState icon={icon} title={`No ${kind === "rules" ? noun : plural.toLowerCase()} here yet`}>
            {purpose}
          </EmptyState>
        )}
        {items.length > 0 && files.length === 0 && (
          <CardNote>None has that in its name or description.</CardNote>
        )}
        <ul aria-label={plural} className="divide-y">
          {files.map((file) => (
            <FileRow
              key={file.path}
              placeId={placeId}
              file={file}
              state={live?.files[file.path]}
              usage={usageOf(file.name)}
              hasDraft={drafts.includes(file.path)}
            />
          ))}
        </ul>
        <Pager {...pager} next={nextCursor} busy={false} />
      </Card>
      {liveAnswer.isLoading && <Loading />}
      {liveAnswer.error && !live && !outdated && (
        <Notice tone="warn">What is live is not known. {liveAnswer.error.message}</Notice>
      )}
      {others.length > 0 && (
        <Card title="From elsewhere">
          <ul className="divide-y">
            {others.map((other) => (
              <OtherRow
                key={other.name}
                placeId={placeId}
                place={place}
                other={other}
                usage={usageOf(other.name)}
              />
            ))}
          </ul>
        </Card>
      )}
      {!place.cannotSave && (
        <UnsavedCard
          placeId={placeId}
          kind={kind}
          drafts={drafts}
          existing={new Set(items.map(({ path }) => path))}
        />
      )}
      {limit && <p className="text-muted text-xs">{limit}</p>}
      {kind === "command" && place.dialect === 2 && (
        <p className="text-muted text-xs">opencode 2 reports neither a command's template nor its runs.</p>
      )}
    </>
  );
}

/** `usualPlaceId` is opened when the address names none. */
export function DefinitionsPage({ kind, usualPlaceId }: { kind: Kind; usualPlaceId: string | undefined }) {
  const [filters, setFilters] = useQueryStates(listFilters);
  const placeId = filters.in ?? usualPlaceId ?? "";
  const query = useQuery({ ...definitionsQuery(placeId, kind, filters.cursor), enabled: placeId !== "" });
  const pager = usePager(filters.cursor, (cursor) => setFilters({ cursor }, { history: "push" }));
  useEffect(() => setPreference("place", placeId), [placeId]);

  if (!placeId)
    return (
      <EmptyState
        icon={Server}
        title="No server yet"
        action={<ButtonLink href="/settings">See servers</ButtonLink>}
      >
        {kindWords[kind].plural} are files on an opencode server, so add one first.
      </EmptyState>
    );
  const canAdd =
    query.data && !query.data.place.cannotSave && (kind !== "rules" || query.data.items.length === 0);
  return (
    <>
      <FilterBar>
        <PlacePicker
          placeId={placeId}
          onChange={(id) => setFilters({ in: id, cursor: null }, { history: "push" })}
        />
        <span className="mr-auto min-w-0 flex-1 sm:max-w-56">
          {kind !== "rules" && (
            <SearchInput
              label="Filter by name"
              className="w-full"
              value={filters.find}
              onChange={(find) => setFilters({ find })}
            />
          )}
        </span>
        {canAdd && <NewButton placeId={placeId} kind={kind} />}
      </FilterBar>
      <PageBody>
        <Loaded query={query}>
          {(list) => (
            <Lists placeId={placeId} kind={kind} list={list} find={filters.find ?? ""} pager={pager} />
          )}
        </Loaded>
      </PageBody>
    </>
  );
}

"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Search, SearchX, X } from "lucide-react";
import { useQueryStates } from "nuqs";
import { usePlaceChoices } from "@/components/servers/place-choices";
import { stateOptions } from "@/components/sessions/session-state";
import { useUsageChoices } from "@/components/stats/usage-choices";
import { Button } from "@/components/ui/button";
import { useClock } from "@/components/ui/clock";
import { FoldingFilterBar } from "@/components/ui/folding-filter-bar";
import { DayRange, FilterSelects, SearchInput } from "@/components/ui/form";
import { PageHeader } from "@/components/ui/page";
import { Pager, usePager } from "@/components/ui/pager";
import { EmptyState, Loaded } from "@/components/ui/states";
import { type SearchFilters, searchFilters } from "@/lib/contracts/filters";
import { searchQuery } from "@/lib/queries/options";
import { HitList } from "./hit-list";

function Filters({
  filters,
  onChange,
}: {
  filters: SearchFilters;
  onChange(change: Partial<SearchFilters>): void;
}) {
  const choices = {
    ...usePlaceChoices(),
    person: useUsageChoices("person"),
    model: useUsageChoices("model"),
    agent: useUsageChoices("agent"),
    tool: useUsageChoices("tool"),
    state: stateOptions,
  };
  const { q, cursor: _, ...narrowing } = filters;
  return (
    <FoldingFilterBar
      isFiltered={Object.values(narrowing).some(Boolean)}
      lead={
        <SearchInput
          label="Search sessions"
          autoFocus
          className="max-sm:flex-1 sm:w-full"
          value={q}
          onChange={(typed) => onChange({ q: typed })}
        />
      }
    >
      {filters.session && (
        <Button aria-label="Search all sessions" onClick={() => onChange({ session: null })}>
          One session
          <X className="text-muted" />
        </Button>
      )}
      <FilterSelects choices={choices} values={filters} onChange={onChange} />
      <DayRange values={filters} onChange={onChange} />
    </FoldingFilterBar>
  );
}

export function SearchPage() {
  const { timeZone: tz } = useClock();
  const [filters, setFilters] = useQueryStates(searchFilters);
  const query = useQuery({ ...searchQuery({ ...filters, tz }), placeholderData: keepPreviousData });
  const pager = usePager(filters.cursor, (cursor) => setFilters({ cursor }, { history: "push" }));
  const nothing = filters.q?.trim() ? (
    <EmptyState icon={SearchX} title="Nothing matches">
      All of the words must be in one message or title. Try fewer of them, or fewer filters.
    </EmptyState>
  ) : (
    <EmptyState icon={Search} title="Search every session">
      Titles, prompts, answers, commands, paths and tool output. Put a phrase in quotes, and end a prefix with
      *.
    </EmptyState>
  );

  return (
    <>
      <PageHeader title="Search" />
      <Filters filters={filters} onChange={(change) => setFilters({ ...change, cursor: null })} />
      <div
        key={filters.cursor}
        aria-busy={query.isPlaceholderData}
        className="relative min-h-0 flex-1 overflow-y-auto"
      >
        <Loaded query={query}>
          {({ items, nextCursor }) =>
            items.length === 0 ? (
              nothing
            ) : (
              <>
                <HitList hits={items} />
                <Pager {...pager} next={nextCursor} busy={query.isPlaceholderData} />
              </>
            )
          }
        </Loaded>
      </div>
    </>
  );
}

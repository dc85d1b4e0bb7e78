import { usePlaceChoices } from "@/components/servers/place-choices";
import { useUsageChoices } from "@/components/stats/usage-choices";
import { FoldingFilterBar } from "@/components/ui/folding-filter-bar";
import { FilterSelects, SearchInput, Select } from "@/components/ui/form";
import type { SessionFilters } from "@/lib/contracts/filters";
import { stateOptions } from "./session-state";

const sorts = [
  ["updated", "Last updated"],
  ["created", "Newest"],
  ["cost", "Costliest"],
] as const;

const shelves = [
  ["false", "Not archived"],
  ["true", "Archived"],
] as const;

interface Props {
  filters: SessionFilters;
  onChange(change: Partial<SessionFilters>): void;
}

export function SessionFilterBar({ filters, onChange }: Props) {
  const choices = { state: stateOptions, ...usePlaceChoices(), model: useUsageChoices("model") };
  const { project, server, model, state, archived } = filters;

  return (
    <FoldingFilterBar
      isFiltered={Boolean(project ?? server ?? model ?? state) || archived === "true"}
      lead={
        <SearchInput
          label="Filter by title"
          className="max-sm:flex-1 sm:w-56"
          value={filters.title}
          onChange={(title) => onChange({ title })}
        />
      }
    >
      <FilterSelects choices={choices} values={filters} onChange={onChange} />
      <Select
        label="Archived or not"
        value={archived}
        options={shelves}
        onChange={(value) => onChange({ archived: value })}
      />
      <span className="sm:ml-auto">
        <Select
          label="Sort by"
          value={filters.sort}
          options={sorts}
          onChange={(sort) => onChange({ sort })}
        />
      </span>
    </FoldingFilterBar>
  );
}

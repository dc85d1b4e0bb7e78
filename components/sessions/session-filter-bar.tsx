import { usePlaceChoices } from "@/components/servers/place-choices";
import { useUsageChoices } from "@/components/stats/usage-choices";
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

  return (
    <div className="flex shrink-0 gap-2 border-b px-4 py-2 max-sm:flex-col sm:px-6">
      <SearchInput
        label="Filter by title"
        className="sm:w-56"
        value={filters.title}
        onChange={(title) => onChange({ title })}
      />
      <div className="flex flex-1 flex-wrap gap-2 sm:*:last:ml-auto">
        <FilterSelects choices={choices} values={filters} onChange={onChange} />
        <Select
          label="Archived or not"
          value={filters.archived}
          options={shelves}
          onChange={(archived) => onChange({ archived })}
        />
        <Select
          label="Sort by"
          value={filters.sort}
          options={sorts}
          onChange={(sort) => onChange({ sort })}
        />
      </div>
    </div>
  );
}

import { useQuery } from "@tanstack/react-query";
import { Search } from "lucide-react";
import { usePlaceChoices } from "@/components/servers/place-choices";
import { FilterSelects, Input, Select } from "@/components/ui/form";
import type { SessionFilters } from "@/lib/contracts/filters";
import { sessionStates } from "@/lib/contracts/session-states";
import { statsQuery } from "@/lib/queries/options";
import { stateLooks } from "./session-state";

type Option = readonly [value: string, label: string];

const sorts = [
  ["updated", "Last updated"],
  ["created", "Newest"],
  ["cost", "Costliest"],
] as const;

interface Props {
  filters: SessionFilters;
  onChange(change: Partial<SessionFilters>): void;
}

export function SessionFilterBar({ filters, onChange }: Props) {
  // Under a key of its own, so that it is not fetched again with every model call.
  const usage =
    useQuery({ ...statsQuery({ by: "model", tz: "UTC" }), queryKey: ["servers", "models"] }).data?.rows ?? [];
  const choices: Record<"state" | "project" | "server" | "model", Option[]> = {
    state: sessionStates.map((state) => [state, stateLooks[state].label]),
    ...usePlaceChoices(),
    model: usage.filter(({ calls }) => calls > 0).map(({ key }) => [key, key]),
  };

  return (
    <div className="flex shrink-0 gap-2 border-b px-4 py-2 max-sm:flex-col sm:px-6">
      <div className="relative shrink-0 sm:w-56">
        <Search className="pointer-events-none absolute top-1/2 left-2.5 size-3.5 -translate-y-1/2 text-muted" />
        <Input
          type="search"
          aria-label="Filter by title"
          placeholder="Filter by title"
          maxLength={300}
          value={filters.title ?? ""}
          onChange={(event) => onChange({ title: event.target.value || null })}
          className="pl-8"
        />
      </div>
      <div className="flex flex-1 gap-2 overflow-x-auto *:last:ml-auto">
        <FilterSelects choices={choices} values={filters} onChange={onChange} />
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

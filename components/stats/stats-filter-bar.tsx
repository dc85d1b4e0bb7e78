import { X } from "lucide-react";
import { Button } from "@/components/ui/button";
import { FoldingFilterBar } from "@/components/ui/folding-filter-bar";
import { DayRange, Segmented, Select } from "@/components/ui/form";
import { FilterBar } from "@/components/ui/page";
import { TimeZoneSelect } from "@/components/ui/time-zone-select";
import { capitalised } from "@/lib/contracts/format";
import { type Facet, facets } from "@/lib/contracts/groupings";
import type { StatsFilters } from "@/lib/contracts/stats-views";
import { metrics } from "./metrics";
import { type StatsView, useStats } from "./use-stats";

const ranges = [
  ["1", "Today"],
  ["7", "7d"],
  ["30", "30d"],
  ["90", "90d"],
  ["all", "All"],
] as const;
const metricOptions = Object.entries(metrics).map(
  ([name, { label }]) => [name as StatsFilters["metric"], label] as const,
);

function Chip({ facet, chosen, onRemove }: { facet: Facet; chosen: string; onRemove(): void }) {
  // Over all time, so that it has its name also when the other filters leave nothing of it.
  const rows = useStats({ by: facet, tz: "UTC" }).data?.rows;
  const label = rows && (rows.find(({ key }) => key === chosen)?.label ?? chosen);
  return (
    <Button
      aria-label={`Stop filtering by ${facet} ${label ?? ""}`}
      onClick={onRemove}
      className="max-w-full"
    >
      <span className="font-normal text-muted">{capitalised(facet)}</span>
      <span className="truncate">{label ?? "…"}</span>
      <X className="shrink-0 text-muted" />
    </Button>
  );
}

export function StatsFilterBar({ filters, views: { current }, change }: StatsView) {
  const shown = { from: current.from ?? null, to: current.to ?? null };
  const hasOwnDays = Boolean(filters.from || filters.to);
  const chips = facets.flatMap((facet) => {
    const chosen = filters[facet];
    return chosen ? (
      <Chip key={facet} facet={facet} chosen={chosen} onRemove={() => change({ [facet]: null })} />
    ) : (
      []
    );
  });
  return (
    <>
      <FoldingFilterBar
        isFiltered={hasOwnDays}
        lead={
          <Segmented<string>
            label="Period"
            value={hasOwnDays ? "" : filters.days}
            options={ranges}
            onChange={(days) => change({ days: days as StatsFilters["days"], from: null, to: null })}
          />
        }
      >
        <Select
          label="Measure"
          value={filters.metric}
          options={metricOptions}
          onChange={(metric) => change({ metric })}
        />
        <span className="mx-auto max-sm:hidden" />
        <TimeZoneSelect value={current.tz} onChange={(tz) => change({ tz })} />
        <DayRange values={shown} onChange={(days) => change({ ...shown, ...days, days: "all" })} />
      </FoldingFilterBar>
      {chips.length > 0 && <FilterBar>{chips}</FilterBar>}
    </>
  );
}

"use client";

import { ChartColumn } from "lucide-react";
import { PageBody } from "@/components/ui/page";
import { EmptyState, Loaded, Notice } from "@/components/ui/states";
import type { Stats } from "@/lib/contracts/usage";
import { CostliestCard } from "./costliest-card";
import { CalendarCard, ChartCard, RankingCard, TableCard, ToolsCard } from "./stats-cards";
import { StatsFilterBar } from "./stats-filter-bar";
import { Totals } from "./totals";
import { useStats, useStatsView } from "./use-stats";

export function StatsPage() {
  const view = useStatsView();
  // Any grouping has the totals, and this one's card never changes its grouping.
  const query = useStats(view.views.tools);

  function render({ totals }: Stats) {
    if (totals.calls + totals.toolCalls + totals.cost + totals.unpricedTokens === 0)
      return (
        <EmptyState icon={ChartColumn} title="No usage in this period">
          Choose a longer period or fewer filters, or come back after an agent has run.
        </EmptyState>
      );
    return (
      <>
        <Totals totals={totals} views={view.views} />
        <ChartCard {...view} />
        <div className="grid gap-5 lg:grid-cols-3">
          {([0, 1, 2] as const).map((place) => (
            <RankingCard key={place} place={place} {...view} />
          ))}
        </div>
        <div className="grid gap-5 lg:grid-cols-2">
          <CostliestCard {...view} />
          <ToolsCard {...view} />
        </div>
        <CalendarCard {...view} />
        <TableCard {...view} />
        <p className="text-muted text-xs">
          Click a bar, a day or a name to filter by it. Arrows compare with the period before. By tool, a
          model call's cost and tokens are shared evenly among the tools that it asked for.
        </p>
      </>
    );
  }

  return (
    <>
      <StatsFilterBar {...view} />
      <PageBody>
        {query.data?.incomplete[0] && (
          <Notice tone="warn">These totals may be incomplete. {query.data.incomplete.join(" ")}</Notice>
        )}
        <Loaded query={query}>{render}</Loaded>
      </PageBody>
    </>
  );
}

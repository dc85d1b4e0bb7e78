"use client";

import { ChartColumn } from "lucide-react";
import { useQueryStates } from "nuqs";
import { Segmented } from "@/components/ui/form";
import { Card, Figures, PageBody, PageHeader } from "@/components/ui/page";
import { EmptyState, Loaded, Notice } from "@/components/ui/states";
import { type StatsFilters, type StatsGrouping, statsFilters, statsGroupings } from "@/lib/contracts/filters";
import { formatCompact, formatCost, formatCount, plural, totalTokens } from "@/lib/contracts/format";
import type { Stats } from "@/lib/contracts/usage";
import { FiguresTable, groupingLabels, RankedBars } from "./breakdowns";
import { DayChart } from "./day-chart";
import { metrics, useStats } from "./metrics";

const ranges = [
  ["1", "Today"],
  ["7", "7d"],
  ["30", "30d"],
  ["90", "90d"],
  ["all", "All"],
] as const;
const metricOptions = [
  ["cost", "Cost"],
  ["tokens", "Tokens"],
] as const;
const groupings = statsGroupings.map((by) => [by, groupingLabels[by]] as const);

function Totals({ stats: { totals, rows } }: { stats: Stats }) {
  const { cost, calls, toolCalls, tokens } = totals;
  const read = tokens.input + tokens.cacheRead + tokens.cacheWrite;
  return (
    <Figures
      items={[
        { label: "Cost", value: formatCost(cost), note: "as recorded" },
        {
          label: "Tokens",
          value: formatCompact(totalTokens(tokens)),
          note: `${Math.round((100 * tokens.cacheRead) / (read || 1))}% of input cached`,
        },
        { label: "Model calls", value: formatCount(calls), note: `on ${plural(rows.length, "day")}` },
        {
          label: "Tool calls",
          value: formatCount(toolCalls),
          note: `${(toolCalls / (calls || 1)).toFixed(1)} per model call`,
        },
      ]}
    />
  );
}

function Ranking({ by, filters }: { by: StatsGrouping; filters: StatsFilters }) {
  const metric = metrics[filters.metric];
  return (
    <Card title={`${metric.label} by ${by}`}>
      <Loaded query={useStats(by, filters.days).query}>
        {({ rows }) => <RankedBars rows={rows} metric={metric} />}
      </Loaded>
    </Card>
  );
}

function Table({ by, days }: StatsFilters) {
  return <Loaded query={useStats(by, days).query}>{(stats) => <FiguresTable by={by} {...stats} />}</Loaded>;
}

export function StatsPage() {
  const [filters, setFilters] = useQueryStates(statsFilters);
  const { query, period, today } = useStats("day", filters.days);
  const metric = metrics[filters.metric];

  const renderStats = (stats: Stats) => (
    <>
      <Totals stats={stats} />
      <Card title={`${metric.label} by day`}>
        <DayChart rows={stats.rows} from={period.from} to={today} metric={metric} />
      </Card>
      <div className="grid gap-5 lg:grid-cols-3">
        {(["model", "project", "tool"] as const).map((by) => (
          <Ranking key={by} by={by} filters={filters} />
        ))}
      </div>
      <Card
        title="All figures"
        action={
          <Segmented
            label="Group by"
            value={filters.by}
            options={groupings}
            onChange={(by) => setFilters({ by })}
          />
        }
      >
        <Table key={filters.by} {...filters} />
      </Card>
      <p className="text-muted text-xs">
        Days are in {period.tz}. A model call's cost and tokens are shared evenly among the tools that it
        asked for.
      </p>
    </>
  );

  return (
    <>
      <PageHeader title="Stats">
        <Segmented
          label="Measure"
          value={filters.metric}
          options={metricOptions}
          onChange={(value) => setFilters({ metric: value })}
        />
        <Segmented
          label="Period"
          value={filters.days}
          options={ranges}
          onChange={(days) => setFilters({ days })}
        />
      </PageHeader>
      <PageBody>
        {query.data?.incomplete[0] && (
          <Notice tone="warn">These totals may be incomplete. {query.data.incomplete.join(" ")}</Notice>
        )}
        <Loaded query={query}>
          {(stats) =>
            stats.rows.length > 0 ? (
              renderStats(stats)
            ) : (
              <EmptyState icon={ChartColumn} title="No usage in this period">
                Choose a longer period, or come back after an agent has run.
              </EmptyState>
            )
          }
        </Loaded>
      </PageBody>
    </>
  );
}

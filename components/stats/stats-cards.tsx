import { Segmented, Select } from "@/components/ui/form";
import { Card, ExportLinks } from "@/components/ui/page";
import { Loaded } from "@/components/ui/states";
import {
  capitalised,
  formatCompact,
  formatEstimate,
  formatShare,
  meanToolTime,
  plural,
} from "@/lib/contracts/format";
import { facets, groupings, intervals } from "@/lib/contracts/groupings";
import { rankings, type StatsFilters } from "@/lib/contracts/stats-views";
import type { StatsRow } from "@/lib/contracts/usage";
import { withQuery } from "@/lib/contracts/with-query";
import { ActivityCalendar } from "./activity-calendar";
import { FiguresTable } from "./figures-table";
import { describe, metrics } from "./metrics";
import { RankedBars } from "./ranked-bars";
import { TimeChart } from "./time-chart";
import { type StatsView, useStats } from "./use-stats";

const tableId = "figures";

const optionsOf = <Name extends string>(names: readonly Name[], prefix = "") =>
  names.map((name) => [name, capitalised(prefix + name)] as const);

function TableLink({ change, ...filters }: Pick<StatsView, "change"> & Partial<StatsFilters>) {
  async function show(): Promise<void> {
    await change(filters);
    document.getElementById(tableId)?.focus();
  }
  return (
    <button type="button" onClick={show} className="h-6 text-muted text-xs hover:text-ink">
      Table
    </button>
  );
}

export function ChartCard({ filters, views: { chart, last }, metric, change, narrowTo }: StatsView) {
  const { by, split, from } = chart;
  const controls = (
    <span className="flex flex-wrap items-center gap-2">
      <Select
        label="Interval"
        value={by}
        options={optionsOf(intervals)}
        onChange={(interval) => change({ interval })}
      />
      <Select
        label="Stack by"
        value={filters.stack}
        options={[...optionsOf(facets, "by "), ["nothing", "Not stacked"]]}
        onChange={(stack) => change({ stack })}
      />
      <TableLink change={change} by="chart" />
    </span>
  );
  return (
    <Card title={`${metric.label} by ${by}`} action={controls}>
      <Loaded query={useStats(chart)}>
        {({ rows }) => (
          <TimeChart
            rows={rows}
            interval={by}
            from={from}
            to={last}
            metric={metric}
            onPick={(key) => narrowTo(by, key)}
            onPickGroup={(key) => split && narrowTo(split, key)}
          />
        )}
      </Loaded>
    </Card>
  );
}

export function RankingCard({
  place,
  filters,
  views,
  metric,
  change,
  narrowTo,
}: StatsView & { place: 0 | 1 | 2 }) {
  const [first, second] = rankings[place];
  const params = views.ranked[place] ?? { ...views.current, by: first };
  const others = filters.ranks.filter((facet) => facet !== second);
  const controls = (
    <span className="flex items-center gap-2">
      <Segmented
        label="Rank"
        value={params.by}
        options={optionsOf([first, second])}
        onChange={(by) => change({ ranks: by === second ? [...others, second] : others })}
      />
      <TableLink change={change} by={params.by} />
    </span>
  );
  const figuresOf = (row: StatsRow) => (
    <>
      {metric === metrics.cost && row.estimatedCost > 0 && (
        <span title="An estimate for its unpriced tokens" className="text-muted text-xs">
          {formatEstimate(row.estimatedCost)}
        </span>
      )}
      <span>{describe(metric, row)}</span>
    </>
  );
  return (
    <Card title={`By ${params.by}`} action={controls}>
      <Loaded query={useStats(params)}>
        {({ rows }) => (
          <RankedBars
            rows={rows}
            metric={metric}
            count={7}
            figuresOf={figuresOf}
            onPick={(key) => narrowTo(params.by, key)}
          />
        )}
      </Loaded>
    </Card>
  );
}

const toolFiguresOf = (row: StatsRow) => (
  <>
    <span className="w-20 text-muted text-xs">{formatShare(row.toolErrors, row.toolCalls)} failed</span>
    <span title="Mean time" className="w-12 text-muted text-xs">
      {meanToolTime(row)}
    </span>
    <span className="w-12">{formatCompact(row.toolCalls)}</span>
  </>
);

export function ToolsCard({ views, change, narrowTo }: StatsView) {
  return (
    <Card title="Tool calls" action={<TableLink change={change} by="tool" />}>
      <Loaded query={useStats(views.tools)}>
        {({ rows }) => (
          <RankedBars
            rows={rows}
            metric={metrics.toolCalls}
            count={11}
            figuresOf={toolFiguresOf}
            onPick={(key) => narrowTo("tool", key)}
          />
        )}
      </Loaded>
    </Card>
  );
}

export function CalendarCard({ views: { calendar }, metric, change }: StatsView) {
  const query = useStats(calendar);
  const { from, to } = calendar;
  const action = (
    <span className="flex items-center gap-3 text-muted text-xs">
      {query.data && `${plural(query.data.rows.length, "active day")} in a year`}
      <TableLink change={change} by="day" from={from} to={to} />
    </span>
  );
  return (
    <Card title="Activity" action={action}>
      <Loaded query={query}>
        {({ rows }) => (
          <ActivityCalendar
            rows={rows}
            from={from}
            to={to}
            metric={metric}
            onPick={(day) => change({ from: day, to: day })}
          />
        )}
      </Loaded>
    </Card>
  );
}

export function TableCard({ filters, views: { table }, change, narrowTo }: StatsView) {
  const controls = (
    <span className="flex flex-wrap items-center gap-3">
      <ExportLinks urlOf={(format) => withQuery("/api/stats/export", { ...table, format })} />
      <Select
        label="Group by"
        value={filters.by}
        options={[...optionsOf(groupings, "by "), ["chart", "As in the chart"]]}
        onChange={(by) => change({ by })}
      />
    </span>
  );
  return (
    <div id={tableId} tabIndex={-1} className="rounded-lg">
      <Card title="All figures" action={controls}>
        <Loaded query={useStats(table)}>
          {(stats) => <FiguresTable params={table} onPick={narrowTo} {...stats} />}
        </Loaded>
      </Card>
    </div>
  );
}

"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import Link from "next/link";
import { useQueryStates } from "nuqs";
import { Pattern } from "@/components/grants/reach";
import { Outcome } from "@/components/inbox/outcome";
import { usePlaceChoices } from "@/components/servers/place-choices";
import { Facts } from "@/components/ui/badge";
import { useClock, When } from "@/components/ui/clock";
import { FoldingFilterBar } from "@/components/ui/folding-filter-bar";
import { DayRange, FilterSelects } from "@/components/ui/form";
import { Card, CardNote, ExportLinks, PageBody } from "@/components/ui/page";
import { Pager, usePager } from "@/components/ui/pager";
import { Loaded } from "@/components/ui/states";
import { headlineOf, wishes } from "@/lib/contracts/describe-request";
import { historyFilters } from "@/lib/contracts/filters";
import { capitalised, formatDuration } from "@/lib/contracts/format";
import type { HistoryEntry } from "@/lib/contracts/history";
import { endedStatuses } from "@/lib/contracts/request-endings";
import { riskLabels } from "@/lib/contracts/risks";
import { withQuery } from "@/lib/contracts/with-query";
import { historyQuery, historySummaryQuery } from "@/lib/queries/options";
import { RepeatedCard, WaitingFigures } from "./history-summary";

const outcomes = endedStatuses.map((status) => [status, capitalised(status.replaceAll("-", " "))] as const);

function EntryRow({ entry }: { entry: HistoryEntry }) {
  const { id, summary, reason, risks = [], sessionPath, serverName, endedAt, waitedMs } = entry;
  const flags = risks.map((risk) => (
    <span key={risk} className="text-bad">
      {riskLabels[risk]}
    </span>
  ));
  return (
    <li>
      <Link
        href={`/inbox/${id}`}
        prefetch={false}
        data-list-item
        className="block space-y-0.5 px-4 py-2.5 hover:bg-sunken focus-visible:-outline-offset-2"
      >
        <span className="flex flex-wrap items-baseline justify-between gap-x-3 *:shrink">
          <Outcome request={entry} />
          <Facts
            items={[`after ${formatDuration(waitedMs ?? 0)}`, <When key="at" at={endedAt ?? 0} withTime />]}
          />
        </span>
        <Pattern text={summary.slice(0, 1000)} />
        {reason && <q className="wrap-anywhere line-clamp-2 text-muted">{reason}</q>}
        <Facts items={[...flags, headlineOf(entry), sessionPath[0]?.title, serverName]} />
      </Link>
    </li>
  );
}

export function HistoryPage() {
  const [filters, setFilters] = useQueryStates(historyFilters);
  const { timeZone } = useClock();
  const query = useQuery({ ...historyQuery(filters, timeZone), placeholderData: keepPreviousData });
  const summary = useQuery({ ...historySummaryQuery(filters, timeZone), placeholderData: keepPreviousData });
  const pager = usePager(filters.cursor, (cursor) => setFilters({ cursor }, { history: "push" }));
  const change = (changed: object) => setFilters({ ...changed, cursor: null });
  const isFiltered = Object.values({ ...filters, cursor: null }).some(Boolean);
  const person = summary.data?.people.map(({ id, name }) => [id, name] as const) ?? [];
  const choices = { outcome: outcomes, person, action: [...wishes], ...usePlaceChoices() };
  const exportUrl = (format: string) =>
    withQuery("/api/history/export", { ...filters, cursor: null, tz: timeZone, format });

  return (
    <>
      <FoldingFilterBar isFiltered={isFiltered}>
        <FilterSelects choices={choices} values={filters} onChange={change} />
        <DayRange values={filters} onChange={change} />
      </FoldingFilterBar>
      <PageBody>
        {summary.data && <WaitingFigures {...summary.data} />}
        <div className="grid items-start gap-5 lg:grid-cols-[minmax(0,1fr)_20rem]">
          <Card title="Ended requests" action={<ExportLinks urlOf={exportUrl} />}>
            <Loaded query={query}>
              {({ items, nextCursor }) => (
                <>
                  {items.length === 0 && (
                    <CardNote>
                      {isFiltered
                        ? "Nothing matches. Try fewer filters."
                        : "Nothing yet. Each request is listed here once it has ended."}
                    </CardNote>
                  )}
                  <ul className="divide-y">
                    {items.map((entry) => (
                      <EntryRow key={entry.id} entry={entry} />
                    ))}
                  </ul>
                  <Pager {...pager} next={nextCursor} busy={query.isPlaceholderData} />
                </>
              )}
            </Loaded>
          </Card>
          {summary.data && <RepeatedCard repeated={summary.data.repeated} />}
        </div>
      </PageBody>
    </>
  );
}

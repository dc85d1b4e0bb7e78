"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useQueryStates } from "nuqs";
import { Exact } from "@/components/code/exact";
import { useServers } from "@/components/servers/server-status";
import { Facts } from "@/components/ui/badge";
import { useClock, When } from "@/components/ui/clock";
import { DayRange, FilterSelects } from "@/components/ui/form";
import { Card, CardNote, ExportLinks } from "@/components/ui/page";
import { Pager, usePager } from "@/components/ui/pager";
import { Loaded } from "@/components/ui/states";
import type { AuditEntry } from "@/lib/contracts/audit";
import { auditActions } from "@/lib/contracts/audit-actions";
import { type AuditFilters, auditFilters } from "@/lib/contracts/filters";
import { withQuery } from "@/lib/contracts/with-query";
import { auditQuery, peopleQuery } from "@/lib/queries/options";

function EntryRow({ at, actorName, actorEmail, action, server, detail: { request, ...detail } }: AuditEntry) {
  return (
    <li className="px-4 py-2.5">
      <div className="flex flex-wrap items-baseline justify-between gap-x-3">
        <p className="wrap-anywhere">
          <span className="font-medium">{actorName}</span> {auditActions[action]}
        </p>
        <Facts items={[<When key="at" at={at} withTime />]} />
      </div>
      {request && (
        <code className="wrap-anywhere line-clamp-3 whitespace-pre-wrap text-xs leading-5">
          <Exact text={request.slice(0, 1000)} />
        </code>
      )}
      <Facts
        items={[actorEmail, server, ...Object.entries(detail).map(([name, value]) => `${name}: ${value}`)]}
      />
    </li>
  );
}

function FilterBar({
  filters,
  onChange,
}: {
  filters: AuditFilters;
  onChange(change: Partial<AuditFilters>): void;
}) {
  const choices = {
    action: Object.entries(auditActions),
    person: useQuery(peopleQuery()).data?.items.map(({ id, email }) => [id, email] as const) ?? [],
    server: useServers().map(({ id, name }) => [id, name] as const),
  };
  return (
    <div className="flex flex-wrap gap-2 border-b px-4 py-2">
      <FilterSelects choices={choices} values={filters} onChange={onChange} />
      <DayRange values={filters} onChange={onChange} />
    </div>
  );
}

export function AuditCard() {
  const [filters, setFilters] = useQueryStates(auditFilters);
  const { timeZone } = useClock();
  const query = useQuery({ ...auditQuery(filters, timeZone), placeholderData: keepPreviousData });
  const pager = usePager(filters.cursor, (cursor) => setFilters({ cursor }, { history: "push" }));
  const exportUrl = (format: string) =>
    withQuery("/api/audit/export", { ...filters, cursor: null, tz: timeZone, format });

  return (
    <Card title="Audit log" action={<ExportLinks urlOf={exportUrl} />}>
      <FilterBar filters={filters} onChange={(change) => setFilters({ ...change, cursor: null })} />
      <Loaded query={query}>
        {({ items, nextCursor }) => (
          <>
            {items.length === 0 && <CardNote>Nothing matches. Try fewer filters.</CardNote>}
            <ul aria-label="Entries" className="divide-y">
              {items.map((entry) => (
                <EntryRow key={entry.id} {...entry} />
              ))}
            </ul>
            <Pager {...pager} next={nextCursor} busy={query.isPlaceholderData} />
          </>
        )}
      </Loaded>
    </Card>
  );
}

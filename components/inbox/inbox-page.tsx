"use client";

import { useQuery } from "@tanstack/react-query";
import { Inbox } from "lucide-react";
import { useQueryStates } from "nuqs";
import { usePlaceChoices } from "@/components/servers/place-choices";
import { ServersDownNotice } from "@/components/servers/server-status";
import { Button } from "@/components/ui/button";
import { FilterSelects, Select } from "@/components/ui/form";
import { FilterBar, PageBody } from "@/components/ui/page";
import { EmptyState, Loaded, Notice } from "@/components/ui/states";
import { wishes } from "@/lib/contracts/describe-request";
import { inboxFilters } from "@/lib/contracts/filters";
import { formatCount } from "@/lib/contracts/format";
import { inboxQuery } from "@/lib/queries/options";
import { MissingRequests } from "./missing-requests";
import { RequestQueue } from "./request-queue";

const subsets = [
  ["", "All requests"],
  ["mine", "That I may answer"],
  ["flagged", "Flagged"],
] as const;

export function InboxPage() {
  const [filters, setFilters] = useQueryStates(inboxFilters);
  const options = inboxQuery(filters);
  const query = useQuery(options);
  const total = query.data?.total ?? 0;
  const isFiltered = Object.values(filters).some(Boolean);
  const empty = isFiltered ? (
    <EmptyState
      icon={Inbox}
      title="Nothing matches"
      action={<Button onClick={() => setFilters(null)}>Clear the filters</Button>}
    >
      Other requests may be waiting.
    </EmptyState>
  ) : (
    <EmptyState icon={Inbox} title="Nothing is waiting">
      When an agent asks for permission, the request appears here at once.
    </EmptyState>
  );

  return (
    <>
      <FilterBar>
        <Select
          label="Show"
          value={filters.only ?? ""}
          options={subsets}
          onChange={(only) => setFilters({ only: only || null })}
        />
        <FilterSelects
          choices={{ action: [...wishes], ...usePlaceChoices() }}
          values={filters}
          onChange={setFilters}
        />
        <span role="status" className="ml-auto whitespace-nowrap text-muted">
          {total > 0 && `${formatCount(total)} waiting`}
        </span>
      </FilterBar>
      <PageBody narrow>
        <Loaded query={query}>
          {({ items }) => <RequestQueue key={options.queryKey.join()} pending={items} empty={empty} />}
        </Loaded>
        {query.data?.nextCursor && (
          <Notice tone="info">These are the oldest. More appear as they are answered.</Notice>
        )}
        <ServersDownNotice consequence="requests may be missing" />
        {total === 0 && !isFiltered && <MissingRequests />}
      </PageBody>
    </>
  );
}

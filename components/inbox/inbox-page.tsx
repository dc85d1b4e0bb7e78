"use client";

import { useQuery } from "@tanstack/react-query";
import { Inbox } from "lucide-react";
import { useQueryStates } from "nuqs";
import { usePlaceChoices } from "@/components/servers/place-choices";
import { ServersDownNotice } from "@/components/servers/server-status";
import { Button } from "@/components/ui/button";
import { FoldingFilterBar } from "@/components/ui/folding-filter-bar";
import { FilterSelects, Select } from "@/components/ui/form";
import { PageBody } from "@/components/ui/page";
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
  const { only, ...narrowing } = filters;
  const isFiltered = Object.values(filters).some(Boolean);
  const empty = isFiltered ? (
    <EmptyState
      icon={Inbox}
      title="Nothing matches"
      action={<Button onClick={() => setFilters(null)}>Clear filters</Button>}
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
      <FoldingFilterBar
        isFiltered={Object.values(narrowing).some(Boolean)}
        lead={
          <>
            <Select
              label="Show"
              value={only ?? ""}
              options={subsets}
              onChange={(subset) => setFilters({ only: subset || null })}
            />
            <span role="status" className="whitespace-nowrap text-muted sm:order-last sm:ml-auto">
              {total > 0 && `${formatCount(total)} waiting`}
            </span>
          </>
        }
      >
        <FilterSelects
          choices={{ action: [...wishes], ...usePlaceChoices() }}
          values={filters}
          onChange={setFilters}
        />
      </FoldingFilterBar>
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

"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { MessagesSquare, Plus, SearchX } from "lucide-react";
import { useQueryStates } from "nuqs";
import { ServersDownNotice, SyncProgress, useServers } from "@/components/servers/server-status";
import { Button, ButtonLink } from "@/components/ui/button";
import { PageHeader } from "@/components/ui/page";
import { Pager, usePager } from "@/components/ui/pager";
import { EmptyState, Loaded } from "@/components/ui/states";
import { sessionFilters } from "@/lib/contracts/filters";
import { hasScope } from "@/lib/contracts/roles";
import { withQuery } from "@/lib/contracts/with-query";
import { useActor } from "@/lib/queries/actor";
import { sessionsQuery } from "@/lib/queries/options";
import { SessionFilterBar } from "./session-filter-bar";
import { SessionList } from "./session-list";

function NoSessions({ onClear }: { onClear: (() => void) | undefined }) {
  if (onClear) {
    return (
      <EmptyState
        icon={SearchX}
        title="No session matches"
        action={<Button onClick={onClear}>Clear filters</Button>}
      >
        Try fewer filters, or another part of the title.
      </EmptyState>
    );
  }
  return (
    <EmptyState
      icon={MessagesSquare}
      title="No sessions yet"
      action={<ButtonLink href="/settings">See servers</ButtonLink>}
    >
      Sessions appear here as soon as an agent starts on one of your servers.
    </EmptyState>
  );
}

export function SessionsPage() {
  const [filters, setFilters] = useQueryStates(sessionFilters);
  const query = useQuery({ ...sessionsQuery(filters), placeholderData: keepPreviousData });
  const { sort: _sort, archived, ...narrowing } = filters;
  const isNarrowed = archived === "true" || Object.values(narrowing).some(Boolean);
  const maySteer = hasScope(useActor(), "sessions:steer");
  const { cursor } = filters;
  const pager = usePager(cursor, (page) => setFilters({ cursor: page }, { history: "push" }));

  return (
    <>
      <PageHeader title="Sessions">
        {maySteer && (
          <ButtonLink look="primary" href={withQuery("/sessions/new", { project: filters.project })}>
            <Plus />
            New session
          </ButtonLink>
        )}
      </PageHeader>
      <SessionFilterBar filters={filters} onChange={(change) => setFilters({ ...change, cursor: null })} />
      <div className="space-y-2 border-b px-4 py-2 empty:hidden sm:px-6">
        <ServersDownNotice consequence="some sessions may be missing or out of date" />
        {useServers().map((server) => (
          <SyncProgress key={server.id} server={server} />
        ))}
      </div>
      <div
        key={cursor}
        aria-busy={query.isPlaceholderData}
        className="scrollbar-gutter-stable relative min-h-0 flex-1 overflow-y-auto"
      >
        <Loaded query={query}>
          {({ items, nextCursor }) =>
            items.length === 0 ? (
              <NoSessions onClear={isNarrowed ? () => setFilters(null) : undefined} />
            ) : (
              <>
                <SessionList sessions={items} withHeadings />
                <Pager {...pager} next={nextCursor} busy={query.isPlaceholderData} />
              </>
            )
          }
        </Loaded>
      </div>
    </>
  );
}

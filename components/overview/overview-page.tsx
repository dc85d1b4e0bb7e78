"use client";

import { useQuery } from "@tanstack/react-query";
import { ServerIcon } from "lucide-react";
import Link from "next/link";
import { useRouter } from "next/navigation";
import { Exact } from "@/components/code/exact";
import { isDown, ServerStatus, SyncProgress, useServers } from "@/components/servers/server-status";
import { SessionList } from "@/components/sessions/session-list";
import { metrics } from "@/components/stats/metrics";
import { TimeChart } from "@/components/stats/time-chart";
import { useStats } from "@/components/stats/use-stats";
import { Facts, Status } from "@/components/ui/badge";
import { ButtonLink } from "@/components/ui/button";
import { Ago, useClock } from "@/components/ui/clock";
import { Card, CardLink, CardNote, Figures, PageBody, PageHeader } from "@/components/ui/page";
import { EmptyState, Loaded } from "@/components/ui/states";
import { todayIn } from "@/lib/contracts/days";
import { headlineOf } from "@/lib/contracts/describe-request";
import { sessionsUrl } from "@/lib/contracts/filters";
import { formatCost, formatCount, plural } from "@/lib/contracts/format";
import { overviewStats } from "@/lib/contracts/stats-views";
import { inboxQuery, sessionsQuery } from "@/lib/queries/options";
import { overviewLists } from "./overview-lists";

const shownRows = 6;

function useRecentStats() {
  const { now, timeZone } = useClock();
  const today = todayIn(timeZone, now);
  const params = overviewStats(today, timeZone);
  return { query: useStats(params), from: params.from, today };
}

function Glance() {
  const inbox = useQuery(inboxQuery()).data;
  const running = useQuery(sessionsQuery(overviewLists.running)).data;
  const { query, today } = useRecentStats();
  const servers = useServers();
  const down = servers.filter(isDown).length;
  const mine = inbox?.items.filter(({ canAct }) => canAct).length ?? 0;
  const inContact = running?.items.filter(({ stale }) => !stale) ?? [];
  const month = `${formatCost(query.data?.totals.cost ?? 0)} in 30 days${query.data?.incomplete[0] ? ", incomplete" : ""}`;
  return (
    <Figures
      items={[
        {
          label: "Waiting",
          value: formatCount(inbox?.total ?? 0),
          note: `${formatCount(mine)} that you can answer`,
        },
        {
          label: "Running",
          value: `${inContact.length}${running?.nextCursor ? "+" : ""}`,
          note: `in ${plural(new Set(inContact.map(({ projectId }) => projectId)).size, "project")}`,
        },
        {
          label: "Spent today",
          value: formatCost(query.data?.rows.find(({ key }) => key === today)?.cost ?? 0),
          note: month,
        },
        {
          label: "Servers up",
          value: `${servers.length - down} of ${servers.length}`,
          note: down > 0 ? `${down} down` : "none down",
        },
      ]}
    />
  );
}

function WaitingCard() {
  return (
    <Card title="Waiting for an answer" action={<CardLink href="/inbox">Open the inbox</CardLink>}>
      <Loaded query={useQuery(inboxQuery())}>
        {({ items }) => (
          <div className="divide-y">
            {items.length === 0 && <CardNote>No agent is waiting.</CardNote>}
            {items.slice(0, shownRows).map((request) => (
              <Link
                key={request.id}
                href={`/inbox/${request.id}`}
                prefetch={false}
                data-list-item
                className="flex items-center gap-1 px-4 py-1.5 hover:bg-sunken focus-visible:-outline-offset-2"
              >
                <Status tone="warn">
                  <span />
                </Status>
                <span className="min-w-0 *:block *:truncate">
                  <code className="text-xs leading-5">
                    <Exact text={request.summary.slice(0, 200)} />
                  </code>
                  <Facts
                    items={[headlineOf(request), request.projectName, <Ago key="age" at={request.askedAt} />]}
                  />
                </span>
              </Link>
            ))}
          </div>
        )}
      </Loaded>
    </Card>
  );
}

function SessionsCard({
  title,
  list,
  empty,
}: {
  title: string;
  list: keyof typeof overviewLists;
  empty: string;
}) {
  const filters = overviewLists[list];
  return (
    <Card title={title} action={<CardLink href={sessionsUrl(filters)}>See all</CardLink>}>
      <Loaded query={useQuery(sessionsQuery(filters))}>
        {({ items }) =>
          items.length > 0 ? (
            <SessionList sessions={items.slice(0, shownRows)} />
          ) : (
            <CardNote>{empty}</CardNote>
          )
        }
      </Loaded>
    </Card>
  );
}

function SpendCard() {
  const { query, from, today } = useRecentStats();
  const router = useRouter();
  return (
    <Card title="Cost in the last 30 days" action={<CardLink href="/stats">Open stats</CardLink>}>
      <Loaded query={query}>
        {({ rows }) => (
          <TimeChart
            rows={rows}
            interval="day"
            from={from}
            to={today}
            metric={metrics.cost}
            onPick={(day) => router.push(`/stats?from=${day}&to=${day}`)}
          />
        )}
      </Loaded>
    </Card>
  );
}

function ServerHealthCard() {
  const servers = useServers().toSorted((a, b) => Number(isDown(b)) - Number(isDown(a)));
  return (
    <Card title="Servers" action={<CardLink href="/settings">Manage</CardLink>}>
      <ul className="divide-y">
        {servers.map((server) => (
          <li key={server.id} className="space-y-1 px-4 py-2.5">
            <div className="flex items-baseline gap-2">
              <span className="truncate font-medium">{server.name}</span>
              <Facts className="mr-auto shrink-0" items={[server.version && `opencode ${server.version}`]} />
              <ServerStatus server={server} />
            </div>
            <SyncProgress server={server} />
            {server.problem && <p className="wrap-anywhere text-muted text-xs">{server.problem}</p>}
          </li>
        ))}
      </ul>
    </Card>
  );
}

export function OverviewPage() {
  return (
    <>
      <PageHeader title="Overview" />
      <PageBody>
        {useServers().length === 0 ? (
          <EmptyState
            icon={ServerIcon}
            title="Connect an opencode server"
            action={
              <ButtonLink look="primary" href="/settings">
                Go to servers
              </ButtonLink>
            }
          >
            Its sessions, requests and usage then show up here, history included.
          </EmptyState>
        ) : (
          <>
            <Glance />
            <div className="grid gap-5 *:min-w-0 *:space-y-5 lg:grid-cols-2">
              <div>
                <WaitingCard />
                <SessionsCard title="Running now" list="running" empty="No agent is running." />
                <SpendCard />
              </div>
              <div>
                <SessionsCard title="Latest sessions" list="recent" empty="No sessions yet." />
                <ServerHealthCard />
              </div>
            </div>
          </>
        )}
      </PageBody>
    </>
  );
}

"use client";

import { useQuery } from "@tanstack/react-query";
import { Inbox } from "lucide-react";
import { ServersDownNotice, useServers } from "@/components/servers/server-status";
import { Card, PageBody, PageHeader } from "@/components/ui/page";
import { EmptyState, Loaded, Notice } from "@/components/ui/states";
import { formatCount } from "@/lib/contracts/format";
import { useActor } from "@/lib/queries/actor";
import { inboxQuery } from "@/lib/queries/options";
import { RequestCards } from "./request-cards";

function Snippet({ children }: { children: string }) {
  return (
    <pre className="wrap-anywhere whitespace-pre-wrap rounded-md border bg-sunken px-3 py-2 text-ink text-xs leading-5">
      {children}
    </pre>
  );
}

function MissingRequests() {
  const { id } = useActor();
  // An attached terminal works in the server's files, so only a server on one's own machine is suggested.
  const own = useServers().find(
    ({ kind, owner, version }) => kind === "personal" && owner?.id === id && version?.startsWith("1."),
  );
  const serve = own ? "" : "opencode serve --port 4096  # then add it under Settings\n";
  return (
    <Card title="Not seeing a request?">
      <div className="space-y-3 p-4 text-muted">
        <p>
          A plain opencode 1 terminal keeps its requests to itself: they reach no server, so they cannot
          appear here. Attach the terminal to a server that Wheelhouse follows instead.
        </p>
        <Snippet>{`export OPENCODE_SERVER_PASSWORD=…\n${serve}opencode attach ${own?.url ?? "http://127.0.0.1:4096"} --dir "$PWD"`}</Snippet>
        <p>
          Out of the box opencode allows nearly everything without asking. To be asked before commands, add
          this to <code>opencode.json</code>. opencode 1 must then be restarted.
        </p>
        <Snippet>{`{ "permission": { "bash": "ask" } }`}</Snippet>
      </div>
    </Card>
  );
}

const nothingWaits = (
  <EmptyState icon={Inbox} title="Nothing is waiting">
    When an agent asks for permission, the request appears here at once.
  </EmptyState>
);

export function InboxPage() {
  const query = useQuery(inboxQuery());
  const total = query.data?.total ?? 0;
  return (
    <>
      <PageHeader title="Inbox">
        <span role="status" className="text-muted">
          {total > 0 && `${formatCount(total)} waiting`}
        </span>
      </PageHeader>
      <PageBody narrow>
        <Loaded query={query}>{({ items }) => <RequestCards pending={items} empty={nothingWaits} />}</Loaded>
        {query.data?.nextCursor && (
          <Notice tone="info">These are the oldest. More appear as they are answered.</Notice>
        )}
        <ServersDownNotice consequence="requests may be missing" />
        <MissingRequests />
      </PageBody>
    </>
  );
}

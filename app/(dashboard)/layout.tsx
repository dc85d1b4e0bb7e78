import type { ReactNode } from "react";
import { AppShell } from "@/components/shell/app-shell";
import { inboxQuery, serversQuery } from "@/lib/queries/options";
import { listInbox } from "@/lib/server/inbox/read-requests";
import { listServers } from "@/lib/server/servers/read-servers";
import { Prefetched, pageContext, prefetch } from "../page-context";

export default async function DashboardLayout({ children }: { children: ReactNode }) {
  const context = await pageContext();
  const queries = [
    prefetch(inboxQuery(), () => listInbox(context, { limit: 200 })),
    prefetch(serversQuery(), () => listServers(context, { limit: 500 })),
  ];
  return (
    <Prefetched queries={queries}>
      <AppShell actor={context.actor}>{children}</AppShell>
    </Prefetched>
  );
}

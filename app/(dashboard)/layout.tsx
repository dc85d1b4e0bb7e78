import type { ReactNode } from "react";
import { AppShell } from "@/components/shell/app-shell";
import { inboxCountQuery, serversQuery } from "@/lib/queries/options";
import { countInbox } from "@/lib/server/inbox/read-requests";
import { listServers } from "@/lib/server/servers/read-servers";
import { Prefetched, pageContext, prefetch } from "../page-context";

export default async function DashboardLayout({ children }: { children: ReactNode }) {
  const context = await pageContext();
  const queries = [
    prefetch(inboxCountQuery(), () => countInbox(context)),
    prefetch(serversQuery(), () => listServers(context, { limit: 500 })),
  ];
  return (
    <Prefetched queries={queries}>
      <AppShell actor={context.actor}>{children}</AppShell>
    </Prefetched>
  );
}

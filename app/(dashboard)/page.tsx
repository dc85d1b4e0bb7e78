import { overviewLists } from "@/components/overview/overview-lists";
import { OverviewPage } from "@/components/overview/overview-page";
import { inboxQuerySchema } from "@/lib/contracts/requests";
import { inboxQuery, sessionsQuery, statsQuery } from "@/lib/queries/options";
import { listInbox } from "@/lib/server/inbox/read-requests";
import { listSessions } from "@/lib/server/sessions/read-sessions";
import { readStats } from "@/lib/server/stats/read-stats";
import { Prefetched, pageContext, prefetch, readPeriod } from "../page-context";

export const metadata = { title: "Overview" };

export default async function Page() {
  const context = await pageContext();
  const period = await readPeriod("30");
  const queries = [
    prefetch(inboxQuery(), () => listInbox(context, inboxQuerySchema.parse({}))),
    prefetch(statsQuery("day", period), () => readStats(context, { by: "day", ...period })),
    ...Object.values(overviewLists).map((list) =>
      prefetch(sessionsQuery(list), () => listSessions(context, list)),
    ),
  ];
  return (
    <Prefetched queries={queries}>
      <OverviewPage />
    </Prefetched>
  );
}

import { overviewLists } from "@/components/overview/overview-lists";
import { OverviewPage } from "@/components/overview/overview-page";
import { todayIn } from "@/lib/contracts/days";
import { inboxQuerySchema } from "@/lib/contracts/requests";
import { overviewStats } from "@/lib/contracts/stats-views";
import { inboxQuery, sessionsQuery } from "@/lib/queries/options";
import { listInbox } from "@/lib/server/inbox/read-requests";
import { listSessions } from "@/lib/server/sessions/read-sessions";
import { Prefetched, pageContext, prefetch, readTimeZone } from "../page-context";
import { prefetchStats } from "../prefetch-stats";

export const metadata = { title: "Overview" };

export default async function Page() {
  const context = await pageContext();
  const tz = await readTimeZone();
  const queries = [
    prefetch(inboxQuery(), () => listInbox(context, inboxQuerySchema.parse({}))),
    prefetchStats(context, overviewStats(todayIn(tz), tz)),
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

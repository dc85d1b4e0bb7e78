import { SessionsPage } from "@/components/sessions/sessions-page";
import { givenFilters, loadSessionFilters } from "@/lib/contracts/filters";
import { sessionsQuerySchema } from "@/lib/contracts/sessions";
import { projectsQuery, sessionsQuery } from "@/lib/queries/options";
import { listProjects } from "@/lib/server/projects/list-projects";
import { listSessions } from "@/lib/server/sessions/read-sessions";
import { Prefetched, pageContext, prefetch, type SearchParams } from "../../page-context";

export const metadata = { title: "Sessions" };

export default async function Page({ searchParams }: { searchParams: SearchParams }) {
  const context = await pageContext();
  const filters = await loadSessionFilters(searchParams);
  const queries = [
    prefetch(sessionsQuery(filters), () =>
      listSessions(context, sessionsQuerySchema.parse(givenFilters(filters))),
    ),
    prefetch(projectsQuery(), () => listProjects(context, { limit: 500 })),
  ];
  return (
    <Prefetched queries={queries}>
      <SessionsPage />
    </Prefetched>
  );
}

import { cookies } from "next/headers";
import { NewSessionPage } from "@/components/sessions/new-session-page";
import { loadSessionFilters } from "@/lib/contracts/filters";
import { projectsQuery } from "@/lib/queries/options";
import { listProjects } from "@/lib/server/projects/list-projects";
import { Prefetched, pageContextWith, prefetch, type SearchParams } from "../../../page-context";

export const metadata = { title: "New session" };

export default async function Page({ searchParams }: { searchParams: SearchParams }) {
  const projects = await listProjects(await pageContextWith("sessions:steer"), { limit: 500 });
  const { project } = await loadSessionFilters(searchParams);
  const ofProject = projects.items.find(({ id }) => id === project)?.checkouts.map(({ id }) => id) ?? [];
  const last = (await cookies()).get("wheelhouse-place")?.value ?? "";
  return (
    <Prefetched queries={[prefetch(projectsQuery(), async () => projects)]}>
      <NewSessionPage preferred={[...ofProject, last]} />
    </Prefetched>
  );
}

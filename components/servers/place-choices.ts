import { useQuery } from "@tanstack/react-query";
import { projectsQuery } from "@/lib/queries/options";
import { useServers } from "./server-status";

/** The projects and servers to filter by. */
export function usePlaceChoices() {
  const projects = useQuery(projectsQuery()).data?.items ?? [];
  const servers = useServers().filter(({ access }) => access.see);
  const toOption = ({ id, name }: { id: string; name: string }) => [id, name] as const;
  return { project: projects.map(toOption), server: servers.map(toOption) };
}

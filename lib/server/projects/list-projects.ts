import type { Page, PageQuery } from "@/lib/contracts/paging";
import type { Project } from "@/lib/contracts/servers";
import { visibleServers } from "../access/server-access";
import { isAmong, slicePage } from "../db/helpers";
import type { Context } from "../runtime";

/** The projects with a checkout on a server that the actor sees, and only those checkouts. */
export async function listVisibleProjects(context: Context): Promise<Project[]> {
  const servers = await visibleServers(context);
  const rows = await context.db
    .selectFrom("checkouts")
    .innerJoin("projects", "projects.id", "checkouts.projectId")
    .select(["checkouts.id", "serverId", "directory", "projectId", "name"])
    .where(isAmong("serverId", [...servers.keys()]))
    .orderBy("checkouts.id")
    .execute();

  const projects = new Map<string, Project>();
  for (const { projectId, name, ...checkout } of rows) {
    const project = projects.get(projectId) ?? { id: projectId, name, checkouts: [] };
    project.checkouts.push(checkout);
    projects.set(projectId, project);
  }
  return [...projects.values()].sort((a, b) => a.name.localeCompare(b.name));
}

export async function listProjects(context: Context, page: PageQuery): Promise<Page<Project>> {
  return slicePage(await listVisibleProjects(context), page);
}

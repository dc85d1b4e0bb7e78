import type { Page, PageQuery } from "@/lib/contracts/paging";
import type { Project } from "@/lib/contracts/servers";
import { visibleServerIds } from "../access/server-access";
import { isAmong, slicePage } from "../db/helpers";
import type { Context } from "../runtime";

/** The projects with a checkout on a server that the actor sees. Even their names come only from those checkouts. */
export async function listVisibleProjects(context: Context): Promise<Project[]> {
  const rows = await context.db
    .selectFrom("checkouts")
    .selectAll()
    .where(isAmong("serverId", await visibleServerIds(context)))
    .execute();
  // Of `shop`, `shop-2` and `shop-hotfix`, the shortest is the likeliest name.
  rows.sort((a, b) => a.name.length - b.name.length || a.id.localeCompare(b.id));

  const projects = new Map<string, Project>();
  for (const { projectId, name, ...checkout } of rows) {
    const project = projects.get(projectId) ?? { id: projectId, name, checkouts: [] };
    project.checkouts.push(checkout);
    projects.set(projectId, project);
  }
  return [...projects.values()];
}

export async function listProjects(context: Context, page: PageQuery): Promise<Page<Project>> {
  return slicePage(
    (await listVisibleProjects(context)).sort((a, b) => a.name.localeCompare(b.name)),
    page,
  );
}

export const hiddenProjects = "Private projects";

export const readProjectNames = async (context: Context) =>
  new Map((await listVisibleProjects(context)).map(({ id, name }) => [id, name]));

export type ProjectNamer = (projectId: string) => string;

/** A hidden server's usage counts for the team, but its folder names stay with those who see it. */
export async function createProjectNamer(context: Context): Promise<ProjectNamer> {
  const names = await readProjectNames(context);
  return (projectId) => names.get(projectId) ?? hiddenProjects;
}

import { lastDays, todayIn } from "@/lib/contracts/days";
import type { Answer } from "@/lib/contracts/endpoints";
import { AppError } from "@/lib/contracts/errors";
import type { Project } from "@/lib/contracts/servers";
import type { Stats } from "@/lib/contracts/usage";
import { withQuery } from "@/lib/contracts/with-query";
import type { Environment } from "@/lib/local/environment";
import { repositoryProjectId } from "@/lib/server/archive/places";
import { directoryKey, isWithin } from "@/lib/server/paths";
import { type Client, createClient } from "./client";
import { renderStats, type StatsReport } from "./stats-report";

export interface StatsOptions {
  days?: number;
  tools?: number | true;
  models?: number | true;
  project?: string;
  json?: boolean;
}

/** By name, by our id or by opencode's. Empty or `.` is the one with the deepest checkout around this directory. */
function matchProjects(projects: Project[], wanted: string): Project[] {
  if (wanted !== "" && wanted !== ".")
    return projects.filter(
      ({ id, name }) => [wanted, repositoryProjectId(wanted)].includes(id) || name === wanted,
    );
  const here = directoryKey(process.cwd());
  const depthOf = ({ checkouts }: Project) =>
    Math.max(
      0,
      ...checkouts
        .map(({ directory }) => directoryKey(directory))
        .filter((key) => isWithin(key, here))
        .map(({ length }) => length),
    );
  const deepest = Math.max(1, ...projects.map(depthOf));
  return projects.filter((project) => depthOf(project) === deepest);
}

async function findProject(client: Client, wanted: string): Promise<Project> {
  const projects: Project[] = [];
  for (let cursor: string | null = ""; cursor !== null;) {
    const page: Answer<"listProjects"> = await client(withQuery("/projects", { cursor, limit: 500 }));
    projects.push(...page.items);
    cursor = page.nextCursor;
  }
  const [project, ...others] = matchProjects(projects, wanted);
  if (!project)
    throw new AppError(
      "not_found",
      `You see no project ${/^\.?$/.test(wanted) ? `around ${process.cwd()}` : `called ${wanted}`}.`,
    );
  if (others.length === 0) return project;
  throw new AppError(
    "conflict",
    `Several projects match; give one of these ids: ${[project, ...others].map(({ id }) => id).join(", ")}.`,
  );
}

const top = <Row>(rows: Row[], count: number | true) => (count === true ? rows : rows.slice(0, count));

export async function printStats(
  { days, tools = true, models, ...options }: StatsOptions,
  env: Environment,
): Promise<void> {
  const client = createClient(env);
  const tz = Intl.DateTimeFormat().resolvedOptions().timeZone ?? "UTC";
  const project = options.project === undefined ? undefined : await findProject(client, options.project);
  // To opencode, 0 days is today.
  const period = days === undefined ? {} : lastDays(Math.max(1, days), todayIn(tz));
  const filter = { ...period, tz, project: project?.id };
  const [{ totals, rows, also, incomplete }, { sessions }] = await Promise.all([
    client<Stats>(withQuery("/stats", { ...filter, by: "day", also: "tool,model" })),
    client<Answer<"listCostliest">>(withQuery("/stats/sessions", { ...filter, limit: 1 })),
  ]);

  const report: StatsReport = {
    ...period,
    tz,
    project: project && { id: project.id, name: project.name },
    totals: { ...totals, sessions },
    activeDays: rows.length,
    models: models === undefined ? undefined : top(also?.model ?? [], models),
    tools: top(also?.tool?.sort((a, b) => b.toolCalls - a.toolCalls) ?? [], tools),
    incomplete,
  };
  const text = options.json ? JSON.stringify(report, null, 2) : renderStats(report);
  console.log(text);
}

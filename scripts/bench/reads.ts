import { longSessionTitle } from "@/lib/demo/history/generate-sessions";
import type { Wheelhouse } from "@/lib/testing/wheelhouse-process";
import { inMs } from "./measure";

const pages = `
  / /inbox /inbox/history /inbox/grants /sessions /sessions?sort=cost /sessions/{long} /sessions/new /search?q=invoice
  /reviews /stats /stats/prices /stats/budgets /agents /commands /setup /settings /settings/people /settings/audit`;

const routes = `
  /sessions /sessions?sort=cost /sessions?state=failed /sessions?title=zzyzx /sessions?project={project} /sessions/{long}
  /sessions/{long}/messages /sessions/{long}/turns /sessions/{long}/changes /sessions/{long}/progress
  /sessions/{long}/choices /sessions/{long}/undo /projects /servers /inbox /history /grants /shares /prices /budgets
  /audit /metrics /checkouts/{checkout}/settings /checkouts/{checkout}/inventory /checkouts/{checkout}/instructions
  /checkouts/{checkout}/system-prompt /checkouts/{checkout}/copies /checkouts/{checkout}/definitions/usage`;

export const findLongSession = async ({ api }: Wheelhouse): Promise<string> =>
  (await api(`/sessions?title=${encodeURIComponent(longSessionTitle)}`)).items[0].id;

/** Each page's HTML, which holds its data, and each list of the API. */
export async function benchReads(wheelhouse: Wheelhouse): Promise<Record<string, string>> {
  const [project] = (await wheelhouse.api("/projects")).items;
  const ids: Record<string, string> = {
    long: await findLongSession(wheelhouse),
    project: project.id,
    checkout: project.checkouts[0].id,
  };
  async function read(path: string): Promise<void> {
    const response = await wheelhouse.send(path.replace(/\{(\w+)\}/, (_, name) => ids[name] ?? ""));
    const text = await response.text();
    if (!response.ok) throw new Error(`${path}: ${text}`);
  }

  const figures: Record<string, string> = {};
  for (const path of pages.trim().split(/\s+/))
    figures[`Page ${path}`] = await inMs(() => read(`/..${path}`));
  for (const path of routes.trim().split(/\s+/)) figures[`API ${path}`] = await inMs(() => read(path));
  return figures;
}

import type { Costliest, CostliestQuery, CostlySession } from "@/lib/contracts/usage";
import { visibleServers } from "../access/server-access";
import { batches, isAmong, slicePage } from "../db/helpers";
import { toDollars } from "../money";
import { createProjectNamer } from "../projects/list-projects";
import type { Context } from "../runtime";
import { select } from "./groupers";
import { readSessionUsage, rollUp, type SessionUsage, toSessionFigures } from "./session-usage";

/** Of a session on two servers, it names the one that went on longer. */
async function present(context: Context, trees: SessionUsage[]): Promise<CostlySession[]> {
  const [servers, nameOf] = [await visibleServers(context), await createProjectNamer(context)];
  const sessions = new Map<string, CostlySession["session"]>();
  for (const batch of batches(trees, 500)) {
    const rows = await context.db
      .selectFrom("sessions")
      .select(["id", "opencodeId", "serverId", "projectId", "title"])
      .where(
        isAmong(
          "opencodeId",
          batch.map(({ root }) => root),
        ),
      )
      .orderBy("updatedAt")
      .execute();
    for (const { id, opencodeId, serverId, projectId, title } of rows)
      if (servers.has(serverId)) sessions.set(opencodeId, { id, title, projectName: nameOf(projectId) });
  }
  return trees.map(({ root, cost, ...counts }) => ({
    session: sessions.get(root) ?? null,
    cost: toDollars(cost),
    ...counts,
  }));
}

/** Each with only the part of its usage that passes the filter. */
export async function listCostliest(context: Context, query: CostliestQuery): Promise<Costliest> {
  const trees = rollUp(await readSessionUsage(context.db, await select(context, query)));
  trees.sort((a, b) => b.cost - a.cost || b.tokens - a.tokens || (a.root < b.root ? -1 : 1));
  const { items, nextCursor } = slicePage(trees, query);
  return { items: await present(context, items), nextCursor, sessions: toSessionFigures(trees) };
}

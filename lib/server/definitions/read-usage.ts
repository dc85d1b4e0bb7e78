import { lastDays, todayIn } from "@/lib/contracts/days";
import type { DefinitionUsage } from "@/lib/contracts/definitions/shapes";
import { statsQuerySchema } from "@/lib/contracts/usage";
import type { Context } from "../runtime";
import { readStats } from "../stats/read-stats";
import { requirePlaceAccess } from "./places";

const daysCounted = 30;

/** In the checkout's project on its server, or for the global directory on the whole server. */
export async function listDefinitionUsage(
  context: Context,
  placeId: string,
): Promise<{ items: DefinitionUsage[] }> {
  const { server, checkout } = await requirePlaceAccess(context, placeId, "see");
  const days = lastDays(daysCounted, todayIn("UTC", Date.now()));
  const agents = await readStats(
    context,
    statsQuerySchema.parse({ by: "agent", server: server.id, project: checkout?.projectId, ...days }),
  );
  const others = await context.db
    .selectFrom("uses")
    .innerJoin("sessions", "sessions.id", "uses.sessionId")
    .select((eb) => ["kind", "name", eb.fn.countAll<number>().as("uses")])
    .where((eb) => eb.and({ serverId: server.id, projectId: checkout?.projectId }))
    .where("at", ">=", Date.parse(days.from))
    .groupBy(["kind", "name"])
    .execute();
  return {
    items: [
      ...agents.rows.map(({ key, calls, cost }) => ({
        kind: "agent" as const,
        name: key,
        uses: calls,
        cost,
      })),
      ...others.map((row) => ({ ...row, cost: null })),
    ],
  };
}

import type { HistoryEntry, HistoryFilter, HistoryQuery } from "@/lib/contracts/history";
import type { Page } from "@/lib/contracts/paging";
import { type AccessibleServer, visibleServers } from "../access/server-access";
import { isPast, toPage } from "../db/helpers";
import type { Db } from "../db/schema";
import { presentRequests } from "../inbox/present-requests";
import { selectRequests } from "../inbox/read-requests";
import type { Context } from "../runtime";
import { isOnDays } from "../stats/calendar";

export function selectEnded(db: Db, servers: Map<string, AccessibleServer>, filter: HistoryFilter) {
  return selectRequests(db, [...servers.values()], filter)
    .where("endedAt", "is not", null)
    .where(isOnDays("endedAt", filter))
    .where((eb) => eb.and({ status: filter.outcome, decidedById: filter.person }));
}

export async function listHistory(context: Context, query: HistoryQuery): Promise<Page<HistoryEntry>> {
  const servers = await visibleServers(context);
  const rows = await selectEnded(context.db, servers, query)
    .selectAll()
    .where(isPast(query.cursor, ["endedAt", "id"], "desc"))
    .orderBy("endedAt", "desc")
    .orderBy("id", "desc")
    .limit(query.limit + 1)
    .execute();
  const { items, nextCursor } = toPage(rows, query.limit, (row) => [row.endedAt ?? 0, row.id]);
  const requests = await presentRequests(context, servers, items);
  return {
    items: requests.map(({ diff: _diff, input: _input, said: _said, ...entry }) => entry),
    nextCursor,
  };
}

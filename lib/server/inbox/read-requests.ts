import { isAccepted } from "@/lib/contracts/machine-terms";
import type { InboxQuery, InboxRequest, RequestFilter } from "@/lib/contracts/requests";
import { notFound, visibleServerIds, visibleServers } from "../access/server-access";
import { findRequest } from "../archive/store-requests";
import { isAmong, isPast, toPage } from "../db/helpers";
import type { Db } from "../db/schema";
import type { Context } from "../runtime";
import { presentRequests } from "./present-requests";

export function selectRequests(
  db: Db,
  servers: { id: string }[],
  { server, project, action, session }: RequestFilter,
) {
  const sessions = db
    .selectFrom("sessions")
    .select("id")
    .where((eb) => eb.and({ projectId: project, rootId: session }));
  return db
    .selectFrom("requests")
    .where(
      isAmong(
        "serverId",
        servers.map(({ id }) => id),
      ),
    )
    .where((eb) => eb.and({ serverId: server, action }))
    .$if(Boolean(project ?? session), (requests) => requests.where("sessionId", "in", sessions));
}

const selectOpen = (...args: Parameters<typeof selectRequests>) =>
  selectRequests(...args).where("endedAt", "is", null);

const count = (requests: ReturnType<typeof selectOpen>) =>
  requests.select((eb) => eb.fn.countAll<number>().as("total")).executeTakeFirstOrThrow();

export async function countInbox(context: Context): Promise<{ total: number }> {
  return count(
    selectOpen(
      context.db,
      (await visibleServerIds(context)).map((id) => ({ id })),
      {},
    ),
  );
}

export async function listInbox(context: Context, { limit, cursor, only, ...filter }: InboxQuery) {
  const servers = await visibleServers(context);
  const wanted = [...servers.values()].filter(
    (server) => only !== "mine" || (server.access.act && isAccepted(server, "approvals")),
  );
  const open = selectOpen(context.db, wanted, filter).$if(only === "flagged", (requests) =>
    requests.where("flagged", "=", 1),
  );
  const { total } = await count(open);
  const rows = await open
    .selectAll()
    .where(isPast(cursor, ["askedAt", "id"], "asc"))
    .orderBy("askedAt")
    .orderBy("id")
    .limit(limit + 1)
    .execute();
  const { items, nextCursor } = toPage(rows, limit, (row) => [row.askedAt, row.id]);
  return { items: await presentRequests(context, servers, items), nextCursor, total };
}

export async function getRequest(context: Context, id: string): Promise<InboxRequest> {
  const row = await findRequest(context.db, id);
  const [request] = row ? await presentRequests(context, await visibleServers(context), [row]) : [];
  if (!request) throw notFound("request");
  return request;
}

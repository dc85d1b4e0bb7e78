import { remoteOf } from "../archive/store-requests";
import type { Db, RequestRow } from "../db/schema";
import type { Asking } from "./store-grants";

/** A server's pending requests, oldest first, each with what grants are matched against if any may answer it. */
export async function listAskings(db: Db, serverId: string, only: Partial<Pick<RequestRow, "id">> = {}) {
  const rows = await db
    .selectFrom("requests")
    .innerJoin("sessions", "sessions.id", "requests.sessionId")
    .selectAll("requests")
    .select("rootId")
    .where((eb) =>
      eb.and({ "requests.serverId": serverId, "requests.id": only.id, final: 0, status: "pending" }),
    )
    .orderBy("askedAt")
    .execute();
  return rows.map(({ rootId, ...request }): { request: RequestRow; asking: Asking | null } => {
    const { claim } = remoteOf(request);
    return { request, asking: claim && { serverId, action: request.action, rootId, claim } };
  });
}

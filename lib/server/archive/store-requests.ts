import type { RequestStatus } from "@/lib/contracts/requests";
import { type Store, write } from "../db/helpers";
import type { Db, RequestRow, SessionRow } from "../db/schema";
import { requestIdOf } from "../ids";
import type { RemoteRequest } from "../opencode/adapter";
import { refreshTrees } from "./session-trees";

export const remoteOf = (row: Pick<RequestRow, "remote">): RemoteRequest => JSON.parse(row.remote);

export function findRequest(db: Db, id: string): Promise<RequestRow | undefined> {
  return db.selectFrom("requests").selectAll().where("id", "=", id).executeTakeFirst();
}

export function listOpenRequests(db: Db, serverId: string): Promise<RequestRow[]> {
  return db
    .selectFrom("requests")
    .selectAll()
    .where("endedAt", "is", null)
    .where("serverId", "=", serverId)
    .execute();
}

export function listRequestsOf(db: Db, sessionId: string): Promise<RequestRow[]> {
  return db.selectFrom("requests").selectAll().where("sessionId", "=", sessionId).execute();
}

/** A request that is already known stays as it is, unless we took it for ended without seeing an answer. */
export function storeRequest(store: Store, session: SessionRow, request: RemoteRequest): Promise<void> {
  const { serverId } = session;
  return write(store, async (trx) => {
    await trx
      .insertInto("requests")
      .values({
        id: requestIdOf(serverId, request.id),
        serverId,
        sessionId: session.id,
        opencodeId: request.id,
        remote: JSON.stringify(request),
        status: "pending",
        askedAt: Date.now(),
      })
      .onConflict((conflict) =>
        conflict
          .column("id")
          .doUpdateSet({ status: "pending", endedAt: null })
          .where("requests.status", "=", "no-longer-pending"),
      )
      .execute();
    await refreshTrees(trx, [session.rootId]);
  });
}

export async function endRequest(trx: Db, request: RequestRow, status: RequestStatus): Promise<void> {
  await trx
    .updateTable("requests")
    .set({ status, endedAt: Date.now() })
    .where("id", "=", request.id)
    .execute();
  const roots = await trx
    .selectFrom("sessions")
    .select("rootId")
    .where("id", "=", request.sessionId)
    .execute();
  await refreshTrees(
    trx,
    roots.map((root) => root.rootId),
  );
}

/** Takes back a decision that never took effect. */
export async function clearDecision(trx: Db, request: RequestRow): Promise<void> {
  const undecided = { status: "pending", decision: null, decidedById: null, decidedByName: null } as const;
  await trx.updateTable("requests").set(undecided).where("id", "=", request.id).execute();
}

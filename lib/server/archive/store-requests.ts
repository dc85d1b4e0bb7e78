import type { Decision } from "@/lib/contracts/requests";
import { type Store, write } from "../db/helpers";
import type { Db, RequestRow, SessionRow } from "../db/schema";
import { flag } from "../db/schema";
import { repeatPatternOf } from "../grants/reach";
import { requestIdOf } from "../ids";
import type { RemoteRequest } from "../opencode/adapter";
import { refreshTrees } from "./session-trees";
import { isPurged } from "./store-sessions";

export const remoteOf = (row: Pick<RequestRow, "remote">): RemoteRequest => JSON.parse(row.remote);

export const decisionOf = ({ decision }: Pick<RequestRow, "decision">): Decision | undefined =>
  decision ? JSON.parse(decision) : undefined;

export const isPermission = (row: Pick<RequestRow, "action">) => row.action !== "question";

export const undecided = {
  decision: null,
  decidedAt: null,
  decidedById: null,
  decidedByName: null,
  byGrant: 0,
} satisfies Partial<RequestRow>;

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

/** The open ones, and those whose ending may yet become clearer. */
export function selectUnsettledRequests(db: Db, serverId: string) {
  return db.selectFrom("requests").where((eb) => eb.and({ final: 0, serverId }));
}

export function listRequestsOf(db: Db, sessionId: string): Promise<RequestRow[]> {
  return db.selectFrom("requests").selectAll().where("sessionId", "=", sessionId).execute();
}

/**
 * A request that is already known stays as it is, unless we took it for ended without seeing an answer.
 * Returns it if it is newly pending.
 */
export function storeRequest(
  store: Store,
  session: SessionRow,
  request: RemoteRequest,
  askedAt = Date.now(),
): Promise<RequestRow | undefined> {
  const { serverId } = session;
  const pending = { status: "pending", final: 0, cause: null, endedAt: null } as const;
  return write(store, async (trx) => {
    const stored = await trx
      .insertInto("requests")
      .values({
        id: requestIdOf(serverId, request.id),
        serverId,
        sessionId: session.id,
        opencodeId: request.id,
        remote: JSON.stringify(request),
        action: request.content.action,
        pattern: repeatPatternOf(request),
        flagged: flag(request.content.risks?.length),
        noticed: 0,
        askedAt,
        ...pending,
        ...undecided,
      })
      .onConflict((conflict) =>
        conflict.column("id").doUpdateSet(pending).where("requests.status", "=", "no-longer-pending"),
      )
      .returningAll()
      .executeTakeFirst();
    await refreshTrees(trx, [session.rootId]);
    return stored;
  });
}

const findRootOf = (db: Db, { sessionId }: RequestRow) =>
  db.selectFrom("sessions").select("rootId").where("id", "=", sessionId).executeTakeFirstOrThrow();

export async function updateRequest(trx: Db, { id }: RequestRow, change: Partial<RequestRow>): Promise<void> {
  const row = await trx
    .updateTable("requests")
    .set(change)
    .where("id", "=", id)
    .returningAll()
    .executeTakeFirst();
  if (!row || change.final !== 1) return;
  if (await isPurged(trx, await findRootOf(trx, row)))
    await trx.updateTable("requests").set(withoutText(row)).where("id", "=", id).execute();
}

/** For a purged session. Who decided what, and when, stays. */
export function withoutText(request: RequestRow): Partial<RequestRow> {
  const { content, ...rest } = remoteOf(request);
  const remote: RemoteRequest = {
    ...rest,
    claim: null,
    content: { kind: content.kind, action: content.action, risks: content.risks, summary: "(purged)" },
  };
  const decision = decisionOf(request)?.decision;
  return {
    remote: JSON.stringify(remote),
    pattern: null,
    decision: decision ? JSON.stringify({ decision, answers: decision === "answer" ? [] : undefined }) : null,
  };
}

export type Ending = Pick<RequestRow, "status"> & Partial<RequestRow>;

export async function endRequest(trx: Db, request: RequestRow, ending: Ending): Promise<void> {
  await updateRequest(trx, request, { final: 1, endedAt: request.endedAt ?? Date.now(), ...ending });
  const { rootId } = await findRootOf(trx, request);
  await refreshTrees(trx, [rootId]);
}

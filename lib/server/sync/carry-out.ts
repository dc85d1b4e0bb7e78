import { AppError, isAppError } from "@/lib/contracts/errors";
import type { Decision, RequestStatus } from "@/lib/contracts/requests";
import type { Actor } from "@/lib/contracts/roles";
import {
  clearDecision,
  endRequest,
  findRequest,
  listOpenRequests,
  remoteOf,
} from "../archive/store-requests";
import { recordAudit } from "../audit/record-audit";
import { write } from "../db/helpers";
import type { RequestRow } from "../db/schema";
import { isStillWaiting } from "../opencode/waiting";
import type { Link } from "./link";
import { discardIfIdle, statusAfter } from "./reconcile-requests";

/** Something a person asked for, already authorised. Plain JSON, so that it can travel to the server's watcher. */
export type Action = { actor: Actor } & (
  | { type: "decide"; requestId: string; decision: Decision }
  | { type: "stop"; opencodeId: string }
);

const endings: Partial<Record<RequestStatus, string>> = {
  sending: "has sent an answer that opencode has not yet confirmed",
  allowed: "already allowed this request",
  rejected: "already rejected this request",
  answered: "already answered this question",
  "outcome-unknown": "sent an answer, and its outcome is unknown",
};

export function noLongerPending({
  status,
  decidedByName,
}: Pick<RequestRow, "status" | "decidedByName">): AppError {
  const ending = endings[status];
  if (ending) return new AppError("conflict", `${decidedByName} ${ending}.`);
  const elsewhere = status === "answered-elsewhere";
  return new AppError(
    "conflict",
    `This request ${elsewhere ? "was answered elsewhere" : "is no longer pending"}.`,
  );
}

function markSending(link: Link, request: RequestRow, actor: Actor, decision: Decision): Promise<void> {
  const masked = link.masker.json(structuredClone(decision));
  return write(link, async (trx) => {
    await trx
      .updateTable("requests")
      .set({
        status: "sending",
        decision: JSON.stringify(masked),
        decidedById: actor.id,
        decidedByName: actor.name,
      })
      .where("id", "=", request.id)
      .execute();
    const detail = { requestId: request.id, decision: decision.decision };
    await recordAudit(trx, actor, { action: "request.decide", serverId: request.serverId, detail });
  });
}

function confirm(link: Link, request: RequestRow, { decision }: Decision): Promise<void> {
  const isPermission = (row: RequestRow) => remoteOf(row).content.kind !== "question";
  return write(link, async (trx) => {
    await endRequest(trx, request, statusAfter[decision]);
    if (decision !== "reject" || !isPermission(request)) return;
    // opencode rejects the session's other permission requests along with it.
    for (const other of await listOpenRequests(trx, request.serverId)) {
      if (other.sessionId === request.sessionId && isPermission(other)) {
        await endRequest(trx, other, "rejected-with-another");
      }
    }
  });
}

async function giveUp(link: Link, request: RequestRow): Promise<never> {
  await write(link, async (trx) => {
    await clearDecision(trx, request);
    await endRequest(trx, request, "no-longer-pending");
  });
  throw noLongerPending({ status: "no-longer-pending", decidedByName: null });
}

/** Check, record, send, confirm. If it breaks off after recording, reconciling settles the request. */
async function decide(link: Link, requestId: string, actor: Actor, decision: Decision): Promise<void> {
  const request = await findRequest(link.db, requestId);
  if (!request) throw new AppError("not_found", "There is no such request.");
  if (request.status !== "pending") throw noLongerPending(request);
  const remote = remoteOf(request);
  if (!(await isStillWaiting(link.adapter, remote))) {
    await discardIfIdle(link, request);
    await giveUp(link, request);
  }

  await markSending(link, request, actor, decision);
  try {
    await link.adapter.reply(remote, decision);
  } catch (error) {
    if (isAppError(error, "not_found")) await giveUp(link, request);
    throw error;
  }
  await confirm(link, request, decision);
}

/** Runs in the server's lane, between events, so that of two answers to one request exactly one is sent. */
export async function carryOut(link: Link, action: Action): Promise<void> {
  if (action.type === "decide") {
    return decide(link, action.requestId, action.actor, action.decision).finally(() =>
      link.announce("requests"),
    );
  }
  const entry = {
    action: "session.stop",
    serverId: link.serverId,
    detail: { session: action.opencodeId },
  } as const;
  await write(link, (trx) => recordAudit(trx, action.actor, entry));
  await link.adapter.stop(action.opencodeId);
}

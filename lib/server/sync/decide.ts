import { outcomeOf } from "@/lib/contracts/describe-request";
import { AppError, isAppError } from "@/lib/contracts/errors";
import type { Decision, Reply } from "@/lib/contracts/requests";
import {
  decisionOf,
  endRequest,
  findRequest,
  isPermission,
  listRequestsOf,
  remoteOf,
  undecided,
  updateRequest,
} from "../archive/store-requests";
import { type Author, recordAudit } from "../audit/record-audit";
import { write } from "../db/helpers";
import { type Db, flag, type RequestRow } from "../db/schema";
import { endLapsedGrants } from "../grants/end-lapsed-grants";
import { planGrants } from "../grants/offer-grants";
import { countUse, createGrant, type NewGrant } from "../grants/store-grants";
import { readFate } from "../opencode/waiting";
import type { Link } from "./link";
import { fallenWith, settleRequests, statusAfter } from "./settle-requests";

export interface Answering {
  requestId: string;
  author: Author;
  decision: Decision;
  /** The grants that answer in the author's place. */
  grantIds?: string[];
}

export function noLongerPending(request: RequestRow): AppError {
  const { status, decidedByName: decidedBy, byGrant, cause } = request;
  const decision = decisionOf(request)?.decision ?? null;
  const outcome =
    status === "pending"
      ? "No longer pending"
      : outcomeOf({ status, decidedBy, byGrant: byGrant === 1, cause, decision });
  return new AppError("conflict", `Your answer was not used. ${outcome}.`);
}

async function giveUp(link: Link, request: RequestRow): Promise<never> {
  await settleRequests(link, request.sessionId);
  throw noLongerPending((await findRequest(link.db, request.id)) ?? request);
}

async function markSending(
  link: Link,
  request: RequestRow,
  reply: Reply,
  { author, decision, grantIds }: Answering,
) {
  const sending = {
    status: "sending",
    decision: JSON.stringify(link.masker.json(structuredClone(reply))),
    decidedAt: Date.now(),
    decidedById: author.id,
    decidedByName: author.name,
    byGrant: flag(grantIds),
  } as const;
  await write(link, async (trx) => {
    if (grantIds && !(await countUse(trx, grantIds))) throw new AppError("conflict", "The grant has ended.");
    await updateRequest(trx, request, sending);
    await recordAudit(trx, author, {
      action: grantIds ? "request.grant" : "request.decide",
      serverId: request.serverId,
      detail: { requestId: request.id, decision: decision.decision },
    });
  });
  return { ...request, ...sending };
}

async function confirm(trx: Db, request: RequestRow, { author, decision }: Answering, grants: NewGrant[]) {
  const always = grants.length > 0 && { decision: JSON.stringify({ decision: "always" }) };
  await endRequest(trx, request, { status: statusAfter[decision.decision], ...always });
  for (const grant of grants) await createGrant(trx, author, grant);
  // The author may have lost the right while the answer was under way.
  if (always) await endLapsedGrants(trx);

  if (decision.decision !== "reject" || !isPermission(request)) return;
  for (const other of await listRequestsOf(trx, request.sessionId)) {
    // Not final: word that a terminal allowed it first may still be on its way.
    if (other.endedAt === null && isPermission(other))
      await endRequest(trx, other, { ...fallenWith(request), final: 0 });
  }
}

/** Check, record, send, confirm. If it breaks off after recording, `settleRequests` finishes it. */
export async function decide(link: Link, answering: Answering): Promise<void> {
  const { requestId, decision } = answering;
  const request = await findRequest(link.db, requestId);
  if (!request) throw new AppError("not_found", "There is no such request.");
  if (request.status !== "pending") throw noLongerPending(request);
  const remote = remoteOf(request);
  const grants = decision.decision === "always" ? await planGrants(link.db, request, decision) : [];
  const reply = toReply(decision);
  if ((await readFate(link.adapter, remote)) !== "waiting") await giveUp(link, request);

  const sending = await markSending(link, request, reply, answering);
  try {
    await link.adapter.reply(remote, reply);
  } catch (error) {
    if (!isAppError(error, "not_found")) throw error;
    await write(link, (trx) => updateRequest(trx, request, { status: "pending", ...undecided }));
    await giveUp(link, request);
  }
  await write(link, (trx) => confirm(trx, sending, answering, grants));
}

function toReply(decision: Decision): Reply {
  if (decision.decision === "answer") return decision;
  return decision.decision === "reject"
    ? { decision: "reject", message: decision.message }
    : { decision: "once" };
}

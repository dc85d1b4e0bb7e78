import { AppError } from "@/lib/contracts/errors";
import type { Offers } from "@/lib/contracts/grants";
import { requireAccepted } from "@/lib/contracts/machine-terms";
import type { Decision, InboxRequest, RequestContent } from "@/lib/contracts/requests";
import { notFound, requireAccess } from "../access/server-access";
import { findRequest, remoteOf } from "../archive/store-requests";
import type { RequestRow } from "../db/schema";
import { describeOffers } from "../grants/offer-grants";
import type { Context } from "../runtime";
import { noLongerPending } from "../sync/decide";
import { getRequest } from "./read-requests";

async function requireOpenRequest(context: Context, id: string): Promise<RequestRow> {
  const request = await findRequest(context.db, id);
  if (!request) throw notFound("request");
  requireAccepted(await requireAccess(context, request.serverId, "act", "request"), "approvals");
  if (request.endedAt !== null) throw noLongerPending(request);
  return request;
}

function findMisfit({ kind, questions = [] }: RequestContent, decision: Decision): string | undefined {
  if (kind === "unreadable") return "This request cannot be read, so its session can only be stopped.";
  if (kind === "question" && (decision.decision === "once" || decision.decision === "always"))
    return "A question needs an answer, or a rejection.";
  if (decision.decision !== "answer") return undefined;
  if (kind !== "question") return "A permission request is allowed or rejected, not answered.";
  const fits = (answer: string[], index: number) => answer.length === 1 || questions[index]?.multiple;
  if (decision.answers.length === questions.length && decision.answers.every(fits)) return undefined;
  return "Give one answer to each question, or several where it allows that.";
}

export async function decideRequest(context: Context, id: string, decision: Decision): Promise<InboxRequest> {
  const request = await requireOpenRequest(context, id);
  const misfit = findMisfit(remoteOf(request).content, decision);
  if (misfit) throw new AppError("invalid", misfit);
  await context.fleet.act(request.serverId, {
    type: "decide",
    actor: context.actor,
    requestId: id,
    decision,
  });
  return getRequest(context, id);
}

export async function listOffersFor(context: Context, id: string): Promise<Offers> {
  return describeOffers(context.db, await requireOpenRequest(context, id));
}

export async function stopAsker(context: Context, id: string): Promise<void> {
  const request = await requireOpenRequest(context, id);
  const opencodeId = remoteOf(request).session.id;
  await context.fleet.act(request.serverId, { type: "stop", actor: context.actor, opencodeId });
}

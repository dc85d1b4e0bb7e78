import type { RuleOffer } from "@/lib/contracts/definitions/shapes";
import { AppError } from "@/lib/contracts/errors";
import { notFound, requireAccess } from "../access/server-access";
import { findRequest, remoteOf } from "../archive/store-requests";
import { fitsRule } from "../history/summarise-history";
import { directoryKey, isWithin } from "../paths";
import type { Context } from "../runtime";

export async function offerRule(context: Context, requestId: string): Promise<RuleOffer> {
  const request = await findRequest(context.db, requestId);
  if (!request) throw notFound("request");
  await requireAccess(context, request.serverId, "see", "request");
  const { agent, content, session } = remoteOf(request);
  const checkouts = await context.db
    .selectFrom("checkouts")
    .selectAll()
    .where("serverId", "=", request.serverId)
    .execute();
  const [checkout] = checkouts
    .filter(({ directory }) => isWithin(directoryKey(directory), directoryKey(session.directory)))
    .sort((a, b) => b.directory.length - a.directory.length);
  if (content.kind !== "permission" || !agent || !checkout)
    throw new AppError("not_found", "No agent's rule can answer this request.");

  const { action, pattern, flagged } = request;
  const patterns = pattern && !flagged && fitsRule(action, pattern) ? pattern.split("\n") : [];
  return { checkoutId: checkout.id, agent, tool: action, sample: content.summary, patterns };
}

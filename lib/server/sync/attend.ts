import { isAppError } from "@/lib/contracts/errors";
import type { RequestRow } from "../db/schema";
import { listAskings } from "../grants/askings";
import { coverOf, listStandingGrants, type StandingGrant } from "../grants/store-grants";
import { noticeWaiting } from "../notices/queue-notice";
import { decide } from "./decide";
import type { Link } from "./link";

async function allowByGrant(link: Link, request: RequestRow, grants: StandingGrant[]): Promise<void> {
  const { authorId: id, authorName: name } = grants[0] as StandingGrant;
  const grantIds = grants.map((grant) => grant.id);
  await decide(link, {
    requestId: request.id,
    author: { id, name },
    decision: { decision: "once" },
    grantIds,
  })
    .catch((error) => isAppError(error, "conflict") || Promise.reject(error))
    .finally(() => link.announce("requests"));
}

/**
 * Lets grants answer the pending requests that they cover, and tells people of the others, once each.
 * It runs for each new request and on every round of reconciling, so a crash skips neither.
 */
export async function attendToRequests(link: Link, only?: Pick<RequestRow, "id">): Promise<void> {
  const standing = await listStandingGrants(link.db, link.serverId);
  for (const { request, asking } of await listAskings(link.db, link.serverId, only)) {
    const cover = asking ? coverOf(standing, asking) : [];
    if (cover.length > 0) {
      await allowByGrant(link, request, cover);
      continue;
    }
    if (only || !request.noticed) link.announce("requests");
    if (!request.noticed) await noticeWaiting(link, request);
  }
}

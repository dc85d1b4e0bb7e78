import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { isAppError } from "@/lib/contracts/errors";
import type { InboxRequest } from "@/lib/contracts/requests";
import { requestQuery } from "@/lib/queries/options";
import { RequestCard, type RequestCardProps } from "./request-card";

/** An ended request keeps its place and a new one goes last, so that no card slides under the pointer. */
export function useKeptRequests(pending: InboxRequest[]) {
  const [seen, setSeen] = useState(pending);
  const seenIds = new Set(seen.map(({ id }) => id));
  const arrived = pending.filter(({ id }) => !seenIds.has(id));
  if (arrived.length > 0) setSeen([...seen, ...arrived]);

  const listed = new Map(pending.map((request) => [request.id, request]));
  return {
    kept: seen.map((request) => ({
      request: listed.get(request.id) ?? request,
      isListed: listed.has(request.id),
    })),
    dropEnded: () => setSeen(pending),
  };
}

/** Once its request has left the list, it looks up how that ended. */
export function KeptCard({ request, isListed, ...card }: RequestCardProps & { isListed: boolean }) {
  const ending = useQuery({
    ...requestQuery(request.id),
    staleTime: 0,
    enabled: ({ state }) => !isListed && !state.data?.final,
  });
  if (isListed) return <RequestCard request={request} {...card} />;
  // It left the list because we may no longer see it.
  if (isAppError(ending.error, "not_found")) return null;
  return <RequestCard request={ending.data ?? request} checking={!ending.data} {...card} />;
}

/** Under a transcript, where the tool calls show how the requests ended once none is left. */
export function SessionRequests({ pending }: { pending: InboxRequest[] }) {
  const { kept } = useKeptRequests(pending);
  // The page follows its end here, so each arrival moves every card.
  return kept.map((each) => <KeptCard key={each.request.id} {...each} place={kept.length} />);
}

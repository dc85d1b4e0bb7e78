"use client";

import { useQuery, useQueryClient } from "@tanstack/react-query";
import { Ban } from "lucide-react";
import { useEffect } from "react";
import { ButtonLink } from "@/components/ui/button";
import { EmptyState, Loaded } from "@/components/ui/states";
import { isAppError } from "@/lib/contracts/errors";
import { sessionQuery } from "@/lib/queries/options";
import { shareQuery } from "@/lib/queries/shares";
import { DraftView } from "./draft-view";
import { ReviewView } from "./review-view";

/** So that its owner is offered new turns as they come. */
function useRefetchWithSession(id: string, sessionId: string | undefined): void {
  const client = useQueryClient();
  const updatedAt = useQuery({ ...sessionQuery(sessionId ?? ""), enabled: sessionId !== undefined }).data
    ?.updatedAt;
  useEffect(() => {
    if (updatedAt) client.invalidateQueries(shareQuery(id));
  }, [client, id, updatedAt]);
}

export function SharePage({ id }: { id: string }) {
  const query = useQuery(shareQuery(id));
  useRefetchWithSession(id, query.data?.session?.id);
  if (isAppError(query.error, "not_found"))
    return (
      <EmptyState
        icon={Ban}
        title="This share is not available"
        action={<ButtonLink href="/reviews">See all reviews</ButtonLink>}
      >
        It has been revoked, or is no longer shared with you.
      </EmptyState>
    );
  return (
    <Loaded query={query}>
      {(share) =>
        share.draft ? <DraftView share={share} draft={share.draft} /> : <ReviewView share={share} />
      }
    </Loaded>
  );
}

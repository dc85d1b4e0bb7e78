"use client";

import { useQuery } from "@tanstack/react-query";
import { Facts } from "@/components/ui/badge";
import { When } from "@/components/ui/clock";
import { PageBody, Snippet } from "@/components/ui/page";
import { Loaded } from "@/components/ui/states";
import { formatDuration } from "@/lib/contracts/format";
import type { InboxRequest } from "@/lib/contracts/requests";
import { requestQuery } from "@/lib/queries/options";
import { RequestCard } from "./request-card";

function Ending({ endedAt, waitedMs, reason }: InboxRequest) {
  if (endedAt === null) return null;
  return (
    <div className="space-y-2">
      {reason && <Snippet>{reason}</Snippet>}
      <Facts
        items={[
          <span key="end">
            Ended <When at={endedAt} withTime />
          </span>,
          `after ${formatDuration(waitedMs ?? 0)}`,
        ]}
      />
    </div>
  );
}

export function RequestPage({ id }: { id: string }) {
  return (
    <PageBody narrow>
      <Loaded query={useQuery(requestQuery(id))}>
        {(request) => (
          <>
            <RequestCard request={request} place={0} />
            <Ending {...request} />
          </>
        )}
      </Loaded>
    </PageBody>
  );
}

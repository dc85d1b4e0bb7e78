"use client";

import { useQuery } from "@tanstack/react-query";
import { DetailHeader } from "@/components/ui/detail-header";
import { Logo } from "@/components/ui/logo";
import { Loaded } from "@/components/ui/states";
import { linkedQuery } from "@/lib/queries/shares";
import { factsOf, Outline, SnapshotView } from "./snapshot-view";

/** Without an account there is no event stream, so it asks now and then whether the link still holds. */
export function LinkedPage({ token }: { token: string }) {
  return (
    <main className="flex h-dvh flex-col bg-surface">
      <Loaded query={useQuery({ ...linkedQuery(token), refetchInterval: 30_000 })}>
        {(snapshot) => (
          <>
            <DetailHeader
              before={<Logo size={18} />}
              title={snapshot.title}
              facts={["A shared opencode session", ...factsOf(snapshot)]}
            />
            <SnapshotView
              path={`/links/${token}`}
              snapshot={snapshot}
              panel={{ label: "Turns", content: <Outline turns={snapshot.turns} /> }}
            />
          </>
        )}
      </Loaded>
    </main>
  );
}

import { useQuery } from "@tanstack/react-query";
import Link from "next/link";
import { useMemo } from "react";
import { MarginContext } from "@/components/transcript/margin";
import { SubagentTranscript } from "@/components/transcript/subagent";
import type { Shown } from "@/components/transcript/whole-part";
import { Loaded, Notice } from "@/components/ui/states";
import { formatCost } from "@/lib/contracts/format";
import type { SessionDetail } from "@/lib/contracts/sessions";
import { sessionQuery } from "@/lib/queries/options";
import { sessionSource } from "@/lib/queries/transcript";
import { isAtWork, SessionStatus } from "./session-state";

export function useShownSession({ id, directory, subagents }: SessionDetail, only?: "errors"): Shown {
  return useMemo(
    () => ({
      source: sessionSource(id, only),
      directory,
      subagents,
      renderSubagent: (child) => <Subagent id={child} />,
    }),
    [id, directory, subagents, only],
  );
}

function LoadedSubagent({ session }: { session: SessionDetail }) {
  return (
    <SubagentTranscript session={useShownSession(session)} title={session.title} atWork={isAtWork(session)}>
      <div className="flex items-center gap-3 text-muted text-xs">
        <SessionStatus session={session} />
        {formatCost(session.costWithSubagents)}
        <Link href={`/sessions/${session.id}`} className="ml-auto hover:text-ink">
          Open on its own page
        </Link>
      </div>
      {session.problem && <Notice tone="bad">{session.problem}</Notice>}
    </SubagentTranscript>
  );
}

function Subagent({ id }: { id: string }) {
  return (
    // Its messages are another session's, so the controls beside this one's do not apply.
    <MarginContext value={undefined}>
      <Loaded query={useQuery(sessionQuery(id))}>{(session) => <LoadedSubagent session={session} />}</Loaded>
    </MarginContext>
  );
}

import { useQuery } from "@tanstack/react-query";
import Link from "next/link";
import { SessionStatus } from "@/components/sessions/session-state";
import { Button } from "@/components/ui/button";
import { FormError } from "@/components/ui/form";
import { Loaded, Notice } from "@/components/ui/states";
import { formatCost } from "@/lib/contracts/format";
import type { SessionDetail } from "@/lib/contracts/sessions";
import { sessionQuery } from "@/lib/queries/options";
import { MessageRow } from "./message-row";
import { useTranscript } from "./use-transcript";

function SubagentTranscript({ session }: { session: SessionDetail }) {
  const { query, rows, older, hasOlder } = useTranscript(session);
  return (
    <section aria-label={`Subagent: ${session.title}`} className="rounded-lg border px-3.5 py-2.5">
      <div className="flex items-center gap-3 text-muted text-xs">
        <SessionStatus session={session} />
        {formatCost(session.costWithSubagents)}
        <Link href={`/sessions/${session.id}`} className="ml-auto hover:text-ink">
          Open on its own page
        </Link>
      </div>
      {hasOlder && (
        <Button className="mt-2" busy={older.isPending} onClick={() => older.mutate()}>
          Show earlier messages
        </Button>
      )}
      <FormError error={older.error} />
      {session.problem && <Notice tone="bad">{session.problem}</Notice>}
      <Loaded query={query}>
        {() =>
          rows.map((row) => <MessageRow key={row.message.id} {...row} renderSubagent={renderSubagent} />)
        }
      </Loaded>
    </section>
  );
}

function Subagent({ id }: { id: string }) {
  return (
    <Loaded query={useQuery(sessionQuery(id))}>
      {(session) => <SubagentTranscript session={session} />}
    </Loaded>
  );
}

/** Handed down to the rows, which would otherwise have to import what imports them. */
export const renderSubagent = (sessionId: string) => <Subagent id={sessionId} />;

import { useQuery } from "@tanstack/react-query";
import { MessageSquareDashed } from "lucide-react";
import { SessionRequests } from "@/components/inbox/kept-cards";
import { Status } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { EmptyState, Notice } from "@/components/ui/states";
import { plural } from "@/lib/contracts/format";
import type { SessionDetail } from "@/lib/contracts/sessions";
import { inboxQuery } from "@/lib/queries/options";
import { isAtWork } from "./session-state";
import { useSteering } from "./steering-context";

/** What follows the last message: what the session waits for, and anything that makes the transcript incomplete. */
export function SessionFooter({ session }: { session: SessionDetail }) {
  const inTree =
    useQuery({ ...inboxQuery({ session: session.rootId }), meta: { serverId: session.serverId } }).data
      ?.items ?? [];
  const pending = inTree.filter(({ sessionPath }) => sessionPath.some(({ id }) => id === session.id));
  const { state, stale, problem, retry, failure, undone, queuedBy } = session;
  const { isSteered, open } = useSteering();
  return (
    <div className="space-y-3">
      {pending.length > 0 && <SessionRequests pending={pending} />}
      {failure && <Notice tone="bad">opencode accepted the prompt, and then failed. {failure}</Notice>}
      {undone && state !== "gone" && (
        <Notice
          tone="info"
          action={isSteered && <Button onClick={() => open({ name: "redo" })}>Redo</Button>}
        >
          The marked turns are undone. The next prompt makes that final.
        </Notice>
      )}
      {queuedBy.length > 0 && state !== "gone" && (
        <Notice tone="info">
          {plural(queuedBy.length, "prompt")} from {[...new Set(queuedBy)].join(", ")} will be taken up{" "}
          {isAtWork(session) ? "at the agent's next step" : "along with the next one"}.
        </Notice>
      )}
      {problem && <Notice tone="bad">This transcript cannot be read. {problem}</Notice>}
      {retry !== null && <Notice tone="warn">The provider failed, and opencode is retrying. {retry}</Notice>}
      {state === "gone" && (
        <Notice tone="info">Its server no longer has this session. This is the archived copy.</Notice>
      )}
      {stale && (
        <Notice tone="warn">
          Not in contact with {session.serverName}. This is the archived copy, and may be out of date.
        </Notice>
      )}
      {state === "running" && !stale && (
        <p className="text-muted">
          <Status tone="busy">Working…</Status>
        </p>
      )}
    </div>
  );
}

export function NoMessages({ session }: { session: SessionDetail }) {
  if (session.problem) return null;
  const queued = !session.synced && !session.stale && session.state !== "gone";
  return (
    <EmptyState icon={MessageSquareDashed} title={queued ? "Still syncing" : "No messages"}>
      {queued
        ? "Newer sessions come first. This one appears here as soon as it is read."
        : "The archive has no messages for this session."}
    </EmptyState>
  );
}

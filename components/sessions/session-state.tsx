import clsx from "clsx";
import { Status, type Tone } from "@/components/ui/badge";
import type { SessionState } from "@/lib/contracts/session-states";
import { sessionStates } from "@/lib/contracts/session-states";
import type { Session } from "@/lib/contracts/sessions";

const stateLooks: Record<SessionState, { tone: Tone; label: string }> = {
  waiting: { tone: "warn", label: "Waiting" },
  running: { tone: "busy", label: "Running" },
  idle: { tone: "neutral", label: "Idle" },
  failed: { tone: "bad", label: "Failed" },
  gone: { tone: "hollow", label: "Gone" },
};

export const isAtWork = ({ state }: Session) => state === "running" || state === "waiting";

export function SessionStatus({ session, labelClass }: { session: Session; labelClass?: string }) {
  const { tone, label } = stateLooks[session.state];
  // With its server out of reach, we know only what it was doing when last seen.
  const unknown = session.stale && isAtWork(session);
  return (
    <Status tone={unknown ? "hollow" : tone}>
      <span className={clsx("whitespace-nowrap", labelClass)}>
        {unknown ? `Was ${session.state}` : label}
      </span>
    </Status>
  );
}

export const stateOptions = sessionStates.map((state) => [state, stateLooks[state].label] as const);

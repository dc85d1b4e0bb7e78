import dynamic from "next/dynamic";
import { useRouter } from "next/navigation";
import { type ReactNode, useMemo, useState } from "react";
import { ErrorDialog } from "@/components/ui/dialog-parts";
import { acceptLabels } from "@/lib/contracts/machine-terms";
import type { SessionDetail } from "@/lib/contracts/sessions";
import { useForkSession } from "@/lib/queries/steering";
import { isAtWork } from "./session-state";
import { type OpenDialog, SteeringContext, type SteeringControls } from "./steering-context";

const SessionDialog = dynamic(() => import("./session-dialogs").then((dialogs) => dialogs.SessionDialog), {
  ssr: false,
});

export function WithSteering({ session, children }: { session: SessionDetail; children: ReactNode }) {
  const router = useRouter();
  const [dialog, open] = useState<OpenDialog>();
  const forking = useForkSession(session.id);
  const { mutate, isPending } = forking;

  const controls = useMemo((): SteeringControls => {
    const { stale, serverName, accepts } = session;
    const declined = accepts && accepts !== "everything" ? `${serverName} ${acceptLabels[accepts]}.` : null;
    const away = declined ?? (stale ? `Not in contact with ${serverName}.` : null);
    return {
      session,
      isSteered: session.canAct && session.parentId === null && session.state !== "gone",
      away,
      busy: away ?? (isAtWork(session) ? "Some of these wait until the session is idle." : null),
      open,
      fork: (messageId) =>
        isPending || mutate(messageId, { onSuccess: ({ id }) => router.push(`/sessions/${id}`) }),
    };
  }, [session, mutate, isPending, router]);

  return (
    <SteeringContext value={controls}>
      {children}
      {dialog && <SessionDialog {...dialog} session={session} onClose={() => open(undefined)} />}
      {isPending && (
        <p
          role="status"
          className="fixed top-16 left-1/2 -translate-x-1/2 rounded-md border bg-surface px-3 py-1.5 shadow-lg"
        >
          Forking…
        </p>
      )}
      <ErrorDialog title="It could not be forked" change={forking} />
    </SteeringContext>
  );
}

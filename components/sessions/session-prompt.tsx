import { Square } from "lucide-react";
import { LazyPromptBox } from "@/components/prompt/lazy-prompt-box";
import { Button } from "@/components/ui/button";
import { ErrorDialog } from "@/components/ui/dialog-parts";
import { Notice } from "@/components/ui/states";
import { acceptLabels, isAccepted } from "@/lib/contracts/machine-terms";
import type { Progress, SessionDetail } from "@/lib/contracts/sessions";
import { sendPrompt, useSessionStep } from "@/lib/queries/steering";
import { isAtWork } from "./session-state";

interface Props {
  session: SessionDetail;
  latest: Progress["latest"] | undefined;
  onSent(): void;
}

export function SessionPrompt({ session, latest, onSent }: Props) {
  const { id, agent, accepts } = session;
  const stop = useSessionStep(id, "stop");
  const atWork = isAtWork(session) && !session.stale;
  const stopButton = atWork && isAccepted(session, "approvals") && (
    <Button aria-label="Stop" busy={stop.isPending} onClick={() => stop.mutate()}>
      {!stop.isPending && <Square className="fill-current p-px" />}
      <span className="max-sm:hidden">Stop</span>
    </Button>
  );
  return (
    <div className="mx-auto w-full max-w-3xl shrink-0 px-3 pb-3 sm:px-6">
      {accepts && accepts !== "everything" ? (
        <Notice tone="info" action={stopButton}>
          {session.serverName} {acceptLabels[accepts]}. To prompt from here, connect it with{" "}
          <code>--accept everything</code>.
        </Notice>
      ) : (
        <LazyPromptBox
          site={`/sessions/${id}`}
          name={id}
          current={{ ...latest, agent: agent ?? latest?.agent }}
          placeholder={atWork ? "Add to what the agent is doing" : "Prompt, /command or @file"}
          send={(prompt) => sendPrompt(id, prompt).then(onSent)}
        >
          {stopButton}
        </LazyPromptBox>
      )}
      <ErrorDialog title="It could not be stopped" change={stop} />
    </div>
  );
}

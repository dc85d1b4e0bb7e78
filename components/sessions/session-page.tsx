"use client";

import { useQuery } from "@tanstack/react-query";
import { CircleCheck, Eraser } from "lucide-react";
import dynamic from "next/dynamic";
import { MarginContext } from "@/components/transcript/margin";
import { Transcript } from "@/components/transcript/transcript";
import { WithPanel } from "@/components/ui/panel";
import { EmptyState, Loaded } from "@/components/ui/states";
import type { SessionDetail } from "@/lib/contracts/sessions";
import { useWatchSession } from "@/lib/queries/live";
import { sessionQuery } from "@/lib/queries/options";
import { progressQuery } from "@/lib/queries/steering";
import { MessageMenu } from "./message-menu";
import { NoMessages, SessionFooter } from "./session-footer";
import { SessionHeader } from "./session-header";
import { SessionPanel } from "./session-panel";
import { useSessionParams } from "./session-params";
import { SessionPrompt } from "./session-prompt";
import { isAtWork } from "./session-state";
import { useShownSession } from "./shown-session";
import { useSteering } from "./steering-context";
import { WithSteering } from "./with-steering";

const ChangedFiles = dynamic(
  () => import("@/components/code/changed-files").then((files) => files.ChangedFiles),
  { ssr: false },
);

const margin = { Beside: MessageMenu };

const noErrors = (
  <EmptyState icon={CircleCheck} title="No errors">
    No model call or tool call of this session has failed.
  </EmptyState>
);

function SessionBody({ session }: { session: SessionDetail }) {
  useWatchSession(session.rootId);
  const { isSteered } = useSteering();
  const { tab, at, part, diff, opening, setParams, show } = useSessionParams();
  const progress = useQuery(progressQuery(session.id)).data;
  const shown = useShownSession(session);
  const transcript = { atWork: isAtWork(session), onLatest: () => show(null) };

  const views = {
    conversation: (
      <>
        <Transcript
          key={[at, part, opening].join()}
          {...transcript}
          session={shown}
          from={at ?? undefined}
          openPart={part ?? undefined}
          empty={<NoMessages session={session} />}
          footer={<SessionFooter session={session} />}
        />
        {isSteered && <SessionPrompt session={session} latest={progress?.latest} onSent={() => show(null)} />}
      </>
    ),
    errors: <Transcript {...transcript} session={useShownSession(session, "errors")} empty={noErrors} />,
    files: (
      <ChangedFiles source={shown.source} style={diff} onStyle={(style) => setParams({ diff: style })} />
    ),
  };
  return (
    <MarginContext value={margin}>
      <WithPanel<keyof typeof views>
        tab={tab}
        tabs={[
          ["conversation", "Conversation"],
          ["errors", `Errors ${progress?.errors || ""}`],
          ["files", "Files"],
        ]}
        onTab={(next) => setParams({ tab: next }, { history: "push" })}
        panel={{
          label: "Outline",
          content: progress && <SessionPanel session={session} progress={progress} />,
        }}
      >
        {(main) => views[main]}
      </WithPanel>
    </MarginContext>
  );
}

const purged = (
  <EmptyState icon={Eraser} title="This session was purged">
    Its text has been erased from the archive. What it cost still counts in the stats.
  </EmptyState>
);

export function SessionPage({ id }: { id: string }) {
  return (
    <Loaded query={useQuery(sessionQuery(id))}>
      {(session) => (
        <WithSteering session={session}>
          <SessionHeader session={session} />
          {session.purged ? purged : <SessionBody session={session} />}
        </WithSteering>
      )}
    </Loaded>
  );
}

import { LoaderCircle } from "lucide-react";
import { formatDuration } from "@/lib/contracts/format";
import type { ToolPart } from "@/lib/contracts/transcript";
import { useStreamedText } from "@/lib/queries/live";
import { Fold, Panel } from "./fold";
import { viewOf } from "./tool-views";
import { keyOfPart, type PartProps, WholePart } from "./whole-part";

function Outcome({ call, atWork }: { call: ToolPart; atWork: boolean }) {
  if (call.hidden) return "Output left out";
  if (call.status === "error") return <span className="text-bad">Failed</span>;
  if (call.status !== "completed") {
    return atWork ? (
      <LoaderCircle role="img" aria-label="In progress" className="size-3.5 motion-safe:animate-spin" />
    ) : (
      "Did not finish"
    );
  }
  return (
    <>
      {Boolean(call.exitCode) && <span className="text-bad">Exit {call.exitCode}</span>}
      {call.durationMs !== undefined && call.durationMs >= 1000 && formatDuration(call.durationMs)}
    </>
  );
}

/** 2.x names a call's subagent only once it has finished; until then its title gives it away. */
function subagentOf({ session, part }: PartProps<ToolPart>): string | undefined {
  if (part.name !== "task") return undefined;
  const known = part.subagent ? ({ id }: { id: string }) => id === part.subagent : undefined;
  return session.subagents.findLast(
    known ?? (({ title }) => part.status === "running" && title === part.input.description),
  )?.id;
}

interface ToolCallProps extends PartProps<ToolPart> {
  atWork: boolean;
}

export function ToolCall({ atWork, ...props }: ToolCallProps) {
  const { session, message, part } = props;
  const view = viewOf(part.name);
  const streamed = useStreamedText(message.id, part.id);
  const liveOutput = part.status === "running" ? (streamed ?? part.output) : "";
  const subagentId = subagentOf(props);

  const body = (call: ToolPart) => (
    <Panel>
      {view.body(streamed && liveOutput ? { ...call, output: liveOutput } : call)}
      {call.error && (
        <p className="wrap-anywhere max-h-60 overflow-y-auto whitespace-pre-wrap px-3 py-2 text-bad">
          {call.error}
        </p>
      )}
    </Panel>
  );

  return (
    <Fold
      id={keyOfPart(props)}
      icon={view.icon}
      label={view.label ?? part.name}
      subject={view.subject(part).replace(`${session.directory}/`, "").slice(0, 300)}
      aside={<Outcome call={part} atWork={atWork} />}
      openAtFirst={(view.openAtFirst && part.status === "completed") || (atWork && liveOutput !== "")}
    >
      {subagentId ? session.renderSubagent(subagentId) : <WholePart {...props}>{body}</WholePart>}
    </Fold>
  );
}

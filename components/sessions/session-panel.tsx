import { keepPreviousData, useInfiniteQuery, useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import { useMemo, useState } from "react";
import { TodoList } from "@/components/transcript/todo-list";
import { TurnList } from "@/components/transcript/turn-list";
import { Button } from "@/components/ui/button";
import { SearchInput } from "@/components/ui/form";
import { PanelSection } from "@/components/ui/panel";
import { formatCompact } from "@/lib/contracts/format";
import { isAccepted } from "@/lib/contracts/machine-terms";
import type { Progress, SessionDetail } from "@/lib/contracts/sessions";
import { choicesQuery, turnsQuery } from "@/lib/queries/steering";
import { FoundInSession } from "./found-in-session";
import { useSessionParams } from "./session-params";
import { isAtWork } from "./session-state";

interface Props {
  session: SessionDetail;
  progress: Progress;
}

const tightFrom = 0.8;

function ContextUse({ session, progress: { context, latest } }: Props) {
  // The prompt box asks too. Otherwise only where opencode has the directory loaded anyway.
  const choices = useQuery({
    ...choicesQuery(`/sessions/${session.id}`),
    enabled: isAtWork(session) && !session.stale && isAccepted(session, "everything"),
  });
  const limit = choices.data?.models.find(({ id }) => id === latest.model)?.context;
  if (context === null) return null;
  const share = limit ? Math.min(context / limit, 1) : 0;
  return (
    <PanelSection title="Context in use">
      <p className="flex justify-between px-1 tabular-nums">
        <span>{`${formatCompact(context)}${limit ? ` of ${formatCompact(limit)}` : ""} tokens`}</span>
        {limit && <span className="text-muted">{Math.round(share * 100)}%</span>}
      </p>
      {/* The limit comes later, and its bar must not push the turns down. */}
      <div className={clsx("mx-1 h-1 overflow-hidden rounded-full bg-hover", !limit && "invisible")}>
        <div
          style={{ width: `${share * 100}%` }}
          className={clsx("h-full min-w-1", share < tightFrom ? "bg-accent-solid" : "bg-warn-solid")}
        />
      </div>
    </PanelSection>
  );
}

function Turns({ session, progress }: Props) {
  const { at, tab, show } = useSessionParams();
  const query = useInfiniteQuery({
    ...turnsQuery(session.id, progress.turns),
    placeholderData: keepPreviousData,
  });
  const turns = useMemo(() => query.data?.pages.flatMap(({ items }) => items) ?? [], [query.data]);
  return (
    <PanelSection title="Turns">
      <TurnList turns={turns} current={tab === "conversation" ? at : null} onOpen={show} />
      {query.hasNextPage && (
        <Button
          look="quiet"
          className="w-full"
          busy={query.isFetchingNextPage}
          onClick={() => query.fetchNextPage()}
        >
          Show later turns
        </Button>
      )}
    </PanelSection>
  );
}

export function SessionPanel(props: Props) {
  const [sought, setSought] = useState<string | null>(null);
  const { todos, turns } = props.progress;
  const done = todos.filter(({ status }) => status === "completed").length;
  return (
    <>
      <div className="px-3 py-1">
        <SearchInput label="Find in this session" className="w-full" value={sought} onChange={setSought} />
      </div>
      {sought?.trim() ? (
        <FoundInSession session={props.session} sought={sought} />
      ) : (
        <>
          <ContextUse {...props} />
          {todos.length > 0 && (
            <PanelSection
              title="Todos"
              action={
                <span className="text-muted text-xs tabular-nums">
                  {done} of {todos.length}
                </span>
              }
            >
              <TodoList todos={todos} className="px-1" />
            </PanelSection>
          )}
          {turns > 0 && <Turns {...props} />}
        </>
      )}
    </>
  );
}

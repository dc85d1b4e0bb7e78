"use client";

import { useQuery } from "@tanstack/react-query";
import { MessageSquareDashed } from "lucide-react";
import Link from "next/link";
import { parseAsString, useQueryStates } from "nuqs";
import { SessionRequests } from "@/components/inbox/kept-cards";
import { Transcript } from "@/components/transcript/transcript";
import { Facts, Status, Tag } from "@/components/ui/badge";
import { Ago } from "@/components/ui/clock";
import { EmptyState, Loaded, Notice } from "@/components/ui/states";
import { Trail } from "@/components/ui/trail";
import { sessionsUrl } from "@/lib/contracts/filters";
import { formatCost } from "@/lib/contracts/format";
import type { SessionDetail } from "@/lib/contracts/sessions";
import { useWatchSession } from "@/lib/queries/live";
import { inboxQuery, sessionQuery } from "@/lib/queries/options";
import { SessionActions } from "./session-actions";
import { isAtWork, SessionStatus } from "./session-state";
import { useShownSession } from "./shown-session";

function SessionHeader({ session }: { session: SessionDetail }) {
  const { cost, costWithSubagents } = session;
  const trail = [
    { href: "/sessions", title: "Sessions" },
    ...session.ancestors.map(({ id, title }) => ({ href: `/sessions/${id}`, title })),
  ];
  const facts = [
    <Link
      key="project"
      href={sessionsUrl({ project: session.projectId })}
      title={session.directory}
      className="hover:text-ink"
    >
      {session.projectName}
    </Link>,
    session.serverName,
    session.model,
    formatCost(costWithSubagents) !== formatCost(cost)
      ? `${formatCost(cost)} own, ${formatCost(costWithSubagents)} with subagents`
      : formatCost(cost),
    <span key="age">
      started <Ago at={session.createdAt} />
    </span>,
  ];
  return (
    <header className="shrink-0 border-b px-4 py-2.5 sm:px-6">
      <div className="flex items-center gap-1.5">
        <Trail steps={trail} />
        <h1 className="mr-auto truncate pr-2 font-semibold text-base">{session.title}</h1>
        {session.archived && <Tag>Archived</Tag>}
        <SessionStatus session={session} labelClass="max-sm:sr-only" />
        <SessionActions session={session} />
      </div>
      <Facts items={facts} />
    </header>
  );
}

/** What follows the last message: what the session waits for, and anything that makes the transcript incomplete. */
function SessionFooter({ session }: { session: SessionDetail }) {
  const inTree = useQuery(inboxQuery({ session: session.rootId })).data?.items ?? [];
  const pending = inTree.filter(({ sessionPath }) => sessionPath.some(({ id }) => id === session.id));
  const { state, stale, problem, retry } = session;
  return (
    <div className="space-y-3">
      {pending.length > 0 && <SessionRequests pending={pending} />}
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

function NoMessages({ session }: { session: SessionDetail }) {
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

function SessionView({ session }: { session: SessionDetail }) {
  useWatchSession(session.rootId);
  const shown = useShownSession(session);
  const [{ at, part }, setPlace] = useQueryStates({ at: parseAsString, part: parseAsString });
  return (
    <>
      <SessionHeader session={session} />
      <Transcript
        key={at}
        session={shown}
        atWork={isAtWork(session)}
        from={at ?? undefined}
        openPart={part ?? undefined}
        onLatest={() => setPlace(null)}
        empty={<NoMessages session={session} />}
        footer={<SessionFooter session={session} />}
      />
    </>
  );
}

export function SessionPage({ id }: { id: string }) {
  return <Loaded query={useQuery(sessionQuery(id))}>{(session) => <SessionView session={session} />}</Loaded>;
}

import Link from "next/link";
import { Facts, Tag } from "@/components/ui/badge";
import { Ago } from "@/components/ui/clock";
import { Trail } from "@/components/ui/trail";
import { sessionsUrl } from "@/lib/contracts/filters";
import { formatCost } from "@/lib/contracts/format";
import type { SessionDetail } from "@/lib/contracts/sessions";
import { SessionActions } from "./session-actions";
import { SessionStatus } from "./session-state";

export function SessionHeader({ session }: { session: SessionDetail }) {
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
        <SessionActions />
      </div>
      <Facts className="max-sm:mt-1.5" items={facts} />
    </header>
  );
}

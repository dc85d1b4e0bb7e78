import Link from "next/link";
import { Facts } from "@/components/ui/badge";
import type { InboxRequest } from "@/lib/contracts/requests";

export function RuleLink({ requestId }: { requestId: string }) {
  return (
    <Link
      href={`/inbox/${requestId}/rule`}
      prefetch={false}
      className="text-accent underline-offset-2 hover:underline"
    >
      Make this a rule
    </Link>
  );
}

/** Who asks, where, and what they said before. */
export function RequestOrigin({ request }: { request: InboxRequest }) {
  const { sessionPath, serverName, owner, agent, directory, said, canAct, kind } = request;
  return (
    <>
      <p className="wrap-anywhere line-clamp-2">
        {sessionPath.map(({ id, title }) => (
          <Link
            key={id}
            href={`/sessions/${id}`}
            prefetch={false}
            className="not-first:before:mx-1.5 not-first:before:text-muted not-first:before:content-['›'] hover:text-accent"
          >
            {title}
          </Link>
        ))}
      </p>
      <Facts
        className="wrap-anywhere"
        items={[
          owner ? `${owner}'s ${serverName}` : serverName,
          agent && `${agent} agent`,
          directory,
          canAct && agent && kind === "permission" && <RuleLink key="rule" requestId={request.id} />,
        ]}
      />
      {said && (
        // Its last lines are the ones that lead up to the request.
        <blockquote
          aria-label="The agent said"
          className="wrap-anywhere mt-2 flex max-h-15 flex-col justify-end overflow-hidden whitespace-pre-wrap border-l-2 pl-2.5 text-muted"
        >
          {said}
        </blockquote>
      )}
    </>
  );
}

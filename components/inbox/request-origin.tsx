import Link from "next/link";
import { Facts } from "@/components/ui/badge";
import type { InboxRequest } from "@/lib/contracts/requests";

/** An agent writes Markdown, of which code spans are the common part. */
const withCodeSpans = (text: string) =>
  text.split(/(`[^`\n]+`)/).map((piece, index) =>
    index % 2 ? (
      // biome-ignore lint/suspicious/noArrayIndexKey: stateless pieces of one text
      <code key={index} className="text-xs">
        {piece.slice(1, -1)}
      </code>
    ) : (
      piece
    ),
  );

/** Who asks, where, and what they said before. */
export function RequestOrigin({ request }: { request: InboxRequest }) {
  const { sessionPath, serverName, owner, agent, directory, said } = request;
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
        items={[owner ? `${owner}'s ${serverName}` : serverName, agent && `${agent} agent`, directory]}
      />
      {said && (
        // Its last lines are the ones that lead up to the request.
        <blockquote
          aria-label="The agent said"
          className="wrap-anywhere mt-2 flex max-h-15 flex-col justify-end overflow-hidden whitespace-pre-wrap border-l-2 pl-2.5 text-muted"
        >
          <p>{withCodeSpans(said)}</p>
        </blockquote>
      )}
    </>
  );
}

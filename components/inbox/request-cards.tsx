import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import type { InboxRequest } from "@/lib/contracts/requests";
import { RequestCard } from "./request-card";

interface Props {
  pending: InboxRequest[];
  /** In a transcript the tool call shows how a request ended, so its card just goes. */
  inSession?: boolean;
  empty?: ReactNode;
}

/** An ended request keeps its place and says how it ended, so that no other card slides under the pointer. */
export function RequestCards({ pending, inSession, empty }: Props) {
  const [seen, setSeen] = useState(pending);
  const current = new Map(pending.map((request) => [request.id, request]));
  const arrived = pending.filter(({ id }) => !seen.some((request) => request.id === id));
  if (arrived.length > 0)
    setSeen([...(inSession && arrived.length === pending.length ? [] : seen), ...arrived]);
  if (seen.length === 0 || (inSession && pending.length === 0)) return empty;

  const siblingsOf = ({ id, sessionId, kind }: InboxRequest) =>
    kind === "permission"
      ? pending.filter((other) => other.id !== id && other.sessionId === sessionId && other.kind === kind)
          .length
      : 0;

  return (
    <div className="space-y-3">
      {seen.map((request) => (
        <RequestCard
          key={request.id}
          request={current.get(request.id) ?? request}
          ended={!current.has(request.id)}
          siblings={siblingsOf(request)}
        />
      ))}
      {!inSession && seen.length > pending.length && (
        <div className="text-center">
          <Button look="quiet" onClick={() => setSeen(pending)}>
            Clear the handled ones
          </Button>
        </div>
      )}
    </div>
  );
}

import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useMemo } from "react";
import { loadMoreMessages, transcriptQuery } from "@/lib/queries/transcript";
import { withContent } from "./message-row";
import type { Shown } from "./whole-part";

/** A session's loaded messages as props for their rows, which stay the same for as long as a message does. */
export function useTranscript(session: Shown, atWork: boolean, from?: string) {
  const client = useQueryClient();
  const query = useQuery(transcriptQuery(session.source, from));
  const older = useMutation({
    mutationFn: () => loadMoreMessages(client, session.source, from, "nextCursor"),
  });
  const later = useMutation({
    mutationFn: () => loadMoreMessages(client, session.source, from, "laterCursor"),
  });
  const items = query.data?.items;

  const rows = useMemo(() => {
    // Unknown until the turn's prompt has been loaded.
    let turnCost: number | undefined;
    return withContent(items ?? []).map((message, index, messages) => {
      if (message.role === "user") turnCost = 0;
      else if (turnCost !== undefined) turnCost += message.cost ?? 0;
      const startsRevert = message.reverted && !messages[index - 1]?.reverted;
      return {
        session,
        message,
        turnCost,
        startsRevert,
        isSought: message.id === from,
        atWork: atWork && !message.finished,
      };
    });
  }, [items, session, atWork, from]);
  return {
    query,
    rows,
    older,
    later,
    hasOlder: Boolean(query.data?.nextCursor),
    hasLater: Boolean(query.data?.laterCursor),
  };
}

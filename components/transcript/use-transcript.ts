import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useMemo } from "react";
import { isAtWork } from "@/components/sessions/session-state";
import type { SessionDetail } from "@/lib/contracts/sessions";
import { loadOlderMessages, transcriptQuery } from "@/lib/queries/transcript";
import { withContent } from "./message-row";

/** A session's loaded messages as props for their rows, which stay the same for as long as a message does. */
export function useTranscript(detail: SessionDetail) {
  const { id, directory, subagents } = detail;
  const client = useQueryClient();
  const query = useQuery(transcriptQuery(id));
  const older = useMutation({ mutationFn: () => loadOlderMessages(client, id) });
  const atWork = isAtWork(detail);
  const session = useMemo(() => ({ id, directory, subagents }), [id, directory, subagents]);
  const items = query.data?.items;

  const rows = useMemo(() => {
    // Unknown until the turn's prompt has been loaded.
    let turnCost: number | undefined;
    return withContent(items ?? []).map((message, index, messages) => {
      if (message.role === "user") turnCost = 0;
      else if (turnCost !== undefined) turnCost += message.cost ?? 0;
      const startsRevert = message.reverted && !messages[index - 1]?.reverted;
      return { session, message, turnCost, startsRevert, atWork: atWork && !message.finished };
    });
  }, [items, session, atWork]);
  return { query, rows, older, hasOlder: Boolean(query.data?.nextCursor) };
}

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

  const rows = useMemo(
    () =>
      withContent(items ?? []).map((message, index, messages) => ({
        session,
        message,
        atWork: atWork && !message.finished,
        startsRevert: message.reverted && !messages[index - 1]?.reverted,
      })),
    [items, session, atWork],
  );
  return { query, rows, older, hasOlder: Boolean(query.data?.nextCursor) };
}

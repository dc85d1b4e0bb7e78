import { type QueryClient, queryOptions } from "@tanstack/react-query";
import type { Message, MessagePage } from "@/lib/contracts/transcript";
import { api, withQuery } from "./api";

// The cache holds one growing page per session: the newest messages, and as many older ones as were scrolled to.

const keyOf = (sessionId: string) => ["messages", sessionId] as const;

const fetchPage = (sessionId: string, query: Parameters<typeof withQuery>[1] = {}) =>
  api<MessagePage>(withQuery(`/sessions/${sessionId}/messages`, query));

function mergeMessages(...lists: Message[][]): Message[] {
  const byId = new Map(lists.flat().map((message) => [message.id, message]));
  return [...byId.values()].sort((a, b) => a.position - b.position);
}

/** Fetches only what changed since the revision we hold, so a catch-up has no gaps and nothing twice. */
async function fetchTranscript(client: QueryClient, sessionId: string): Promise<MessagePage> {
  const read = () => client.getQueryData<MessagePage>(keyOf(sessionId));
  const before = read();
  if (!before?.items.length) return fetchPage(sessionId);
  const changes = await fetchPage(sessionId, { since: before.revision, limit: 200 });
  if (changes.nextCursor || changes.revertedFrom !== before.revertedFrom) return fetchPage(sessionId);

  // Older messages may have been loaded meanwhile.
  const held = read() ?? before;
  const oldestHeld = held.nextCursor ? (held.items[0]?.position ?? 0) : 0;
  const inView = changes.items.filter(({ position }) => position >= oldestHeld);
  return { ...held, revision: changes.revision, items: mergeMessages(held.items, inView) };
}

export const transcriptQuery = (sessionId: string) =>
  queryOptions({
    queryKey: keyOf(sessionId),
    queryFn: ({ client }) => fetchTranscript(client, sessionId),
    // Events arrive only for the session on screen, so any other may be behind.
    staleTime: 0,
    // It compares by index, which prepending defeats. Merging already keeps unchanged messages as they are.
    structuralSharing: false,
  });

export async function loadOlderMessages(client: QueryClient, sessionId: string): Promise<void> {
  const cursor = client.getQueryData<MessagePage>(keyOf(sessionId))?.nextCursor;
  if (!cursor) return;
  const older = await fetchPage(sessionId, { cursor, limit: 100 });
  client.setQueryData<MessagePage>(keyOf(sessionId), (held) =>
    held?.nextCursor === cursor
      ? { ...held, nextCursor: older.nextCursor, items: mergeMessages(older.items, held.items) }
      : held,
  );
}

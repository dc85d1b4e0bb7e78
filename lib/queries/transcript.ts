import {
  infiniteQueryOptions,
  type Query,
  type QueryClient,
  type QueryKey,
  queryOptions,
} from "@tanstack/react-query";
import type { Changes } from "@/lib/contracts/file-changes";
import type { Message, MessagePage } from "@/lib/contracts/transcript";
import { withQuery } from "@/lib/contracts/with-query";
import { api } from "./api";

// The cache holds one growing page per transcript: where it was opened, and as far either way as was scrolled.

/** Where a transcript comes from: a session, which changes, or one revision of a share. */
export interface TranscriptSource {
  /** Under `/api`. */
  path: string;
  key: (string | number)[];
  subagent?: string;
  only?: "errors";
}

export const sessionSource = (id: string, only?: "errors"): TranscriptSource => ({
  path: `/sessions/${id}`,
  key: ["messages", id, only ?? "all"],
  only,
});

export const snapshotSource = (path: string, revision: number, subagent?: string): TranscriptSource => ({
  path,
  key: ["fixed", path, revision, subagent ?? ""],
  subagent,
});

const keyOf = ({ key }: TranscriptSource, from: string | undefined) => [...key, from ?? "end"];

const revisionAt = 2;
const isOtherRevision = (a: QueryKey, b: QueryKey) =>
  a[0] === "fixed" &&
  a.length === b.length &&
  a.every((part, index) => (part === b[index]) !== (index === revisionAt));

const fetchPage = ({ path, subagent, only }: TranscriptSource, query: Parameters<typeof withQuery>[1]) =>
  api<MessagePage>(withQuery(`${path}/messages`, { subagent, only, ...query }));

function mergeMessages(...lists: Message[][]): Message[] {
  const byId = new Map(lists.flat().map((message) => [message.id, message]));
  return [...byId.values()].sort((a, b) => a.position - b.position);
}

/** A new revision of a share is fetched as far as the last one was read, so that the reader keeps their place. */
async function fetchFirst(
  client: QueryClient,
  source: TranscriptSource,
  from: string | undefined,
): Promise<MessagePage> {
  const isEarlier = ({ queryKey }: Query) => isOtherRevision(queryKey, keyOf(source, from));
  const earlier = client
    .getQueriesData<MessagePage>({ predicate: isEarlier })
    .findLast(([, page]) => page)?.[1];
  const first = earlier?.items[0];
  if (!first) return fetchPage(source, { from });
  let page = await fetchPage(source, {
    after: `${first.position - 1}.`,
    limit: Math.min(earlier.items.length, 500),
  });
  while (page.laterCursor && (page.items.length < earlier.items.length || !from)) {
    const more = await fetchPage(source, { after: page.laterCursor, limit: 500 });
    page = { ...page, laterCursor: more.laterCursor, items: [...page.items, ...more.items] };
  }
  return page.items.length > 0 ? page : fetchPage(source, { from });
}

/** Fetches only what changed since the revision we hold, so a catch-up has no gaps and nothing twice. */
async function fetchTranscript(
  client: QueryClient,
  source: TranscriptSource,
  from: string | undefined,
): Promise<MessagePage> {
  const read = () => client.getQueryData<MessagePage>(keyOf(source, from));
  const before = read();
  if (!before?.items.length) return fetchFirst(client, source, from);
  const changes = await fetchPage(source, { since: before.revision, limit: 200 });
  if (changes.nextCursor || changes.revertedFrom !== before.revertedFrom) return fetchPage(source, { from });

  // More may have been loaded meanwhile.
  const held = read() ?? before;
  const oldestHeld = held.nextCursor ? (held.items[0]?.position ?? 0) : 0;
  const newestHeld = held.laterCursor ? (held.items.at(-1)?.position ?? 0) : Infinity;
  const inView = changes.items.filter(({ position }) => position >= oldestHeld && position <= newestHeld);
  return { ...held, revision: changes.revision, items: mergeMessages(held.items, inView) };
}

/** `from` is a message's id or `start`. Without it, the transcript opens at its end. */
export const transcriptQuery = (source: TranscriptSource, from?: string) =>
  queryOptions({
    queryKey: keyOf(source, from),
    queryFn: ({ client }) => fetchTranscript(client, source, from),
    // Events arrive only for the session on screen, so any other may be behind.
    staleTime: source.key[0] === "fixed" ? "static" : 0,
    placeholderData: (page, query) =>
      query && isOtherRevision(query.queryKey, keyOf(source, from)) ? page : undefined,
    // It compares by index, which prepending defeats. Merging already keeps unchanged messages as they are.
    structuralSharing: false,
  });

export async function loadMoreMessages(
  client: QueryClient,
  source: TranscriptSource,
  from: string | undefined,
  way: "nextCursor" | "laterCursor",
): Promise<void> {
  const key = keyOf(source, from);
  const cursor = client.getQueryData<MessagePage>(key)?.[way];
  if (!cursor) return;
  const more = await fetchPage(source, { [way === "nextCursor" ? "cursor" : "after"]: cursor, limit: 100 });
  client.setQueryData<MessagePage>(key, (held) =>
    held?.[way] === cursor
      ? {
          ...held,
          [way]: more[way],
          revision: Math.min(held.revision, more.revision),
          items: mergeMessages(more.items, held.items),
        }
      : held,
  );
}

/** Large, so it is fetched when asked for and not again with every change around it. */
export const wholeMessageQuery = ({ path, key }: TranscriptSource, messageId: string) =>
  queryOptions({
    queryKey: ["fixed", "whole", ...key, messageId],
    queryFn: () => api<Message>(`${path}/messages/${messageId}`),
  });

export const changesQuery = ({ path, key }: TranscriptSource) =>
  infiniteQueryOptions({
    queryKey: [...key, "changes"],
    queryFn: ({ pageParam }) => api<Changes>(withQuery(`${path}/changes`, { cursor: pageParam })),
    initialPageParam: null as string | null,
    getNextPageParam: ({ nextCursor }) => nextCursor,
  });

import type { Query, QueryClient } from "@tanstack/react-query";
import type { StreamEvent } from "@/lib/contracts/live";

const topics = ["servers", "sessions", "requests", "usage", "messages", "access", "definitions", "shares"];

/** A query about one server says so in its `meta`, or in its data. */
const serverOf = ({ meta, state }: Query) =>
  meta?.serverId ?? (state.data as { serverId?: string } | undefined)?.serverId;

const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** Reads again what an event outdates. */
export function createRefresher(client: QueryClient) {
  /** For each key that is being refreshed, the servers that have changed since. Undefined stands for any. */
  const outdated = new Map<string, Set<string | undefined>>();
  let paceMs = 0;

  /** Refetches without cancelling: under a steady flow of events, a slow fetch would otherwise never land. */
  async function refresh(queryKey: string[], serverId?: string): Promise<void> {
    const key = queryKey.join();
    const concerns = (servers: Set<unknown>) => (query: Query) =>
      servers.has(undefined) || serverOf(query) === undefined || servers.has(serverOf(query));
    const waiting = outdated.get(key);
    if (waiting) return void waiting.add(serverId);

    const changed = new Set([serverId]);
    outdated.set(key, changed);
    while (changed.size > 0) {
      const filters = { queryKey, predicate: concerns(new Set(changed)) };
      const isShown = client.getQueryCache().findAll({ ...filters, type: "active" }).length > 0;
      // A fetch that began before the event may have missed the change. Only active ones are waited for, so
      // counting any other would spin here and freeze the tab.
      if (client.isFetching({ ...filters, type: "active" }) === 0) changed.clear();
      await client.invalidateQueries(filters, { cancelRefetch: false });
      if (isShown) await pause(paceMs);
    }
    outdated.delete(key);
  }

  function refreshAll(): void {
    for (const topic of topics) refresh([topic]);
  }

  function handle(event: StreamEvent): void {
    if ("paceMs" in event) paceMs = event.paceMs;
    // A server's state and who may use it show in everything that comes from it.
    if (["hello", "your-access", "servers", "access"].includes(event.type)) refreshAll();
    else if (event.type === "messages") refresh(["messages", event.sessionId]);
    else if (topics.includes(event.type))
      refresh([event.type], "serverId" in event ? event.serverId : undefined);
  }

  return { refresh, refreshAll, handle };
}

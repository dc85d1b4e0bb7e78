import { heartbeatMs, type LiveEvent } from "@/lib/contracts/live";
import type { Choice } from "@/lib/contracts/notices";
import { type AccessibleServer, isKnown, listAllServers } from "../access/server-access";
import { personWants, readChoice, wantsFrom } from "../notices/choices";
import type { Context } from "../runtime";
import { createOutbox } from "./outbox";

// Tabs read again after each event. The more there are, the less often each may, so that together they leave time to sync.
const unpacedTabs = 10;
const pacePerTabMs = 20;
const gapPerTabMs = 1;

interface StreamRequest {
  /** The root session whose transcript the tab shows. */
  watch: string | undefined;
  signal: AbortSignal;
  /** Asked again while the stream is open, so that signing out ends it. */
  identify(): Promise<Context["actor"] | undefined>;
}

/** One tab's live events, as a server-sent event stream. */
export function openStream(
  context: Context,
  { watch, signal, identify }: StreamRequest,
): ReadableStream<Uint8Array> {
  const { db, bus, traffic } = context;
  const crowd = () => Math.max(0, traffic.streams.size - unpacedTabs);
  const { stream, send, close } = createOutbox(() => crowd() * gapPerTabMs, release);
  let servers = new Map<string, AccessibleServer>();
  // The role, and each server seen. Losing any of them makes a tab drop what it holds.
  let rights: string[] = [];
  let choice: Choice | undefined;
  let { actor } = context;
  let queue: Promise<unknown> | undefined;

  async function refreshAccess(): Promise<void> {
    const current = await identify();
    if (!current) return close();
    actor = current;
    const before = rights;
    const all = await listAllServers({ ...context, actor });
    choice = await readChoice(db, actor.id);
    servers = new Map(all.map((server) => [server.id, server]));
    rights = [actor.role, ...all.filter(({ access }) => access.see).map(({ id }) => id)];
    if (before.some((right) => !rights.includes(right))) send({ type: "your-access" });
  }

  function mayHear(event: LiveEvent): boolean {
    if (event.type === "notice")
      return wantsFrom(servers.get(event.notice.server?.id ?? ""), choice as Choice, actor, event.notice);
    if (!("serverId" in event)) return true;
    const server = servers.get(event.serverId);
    return server !== undefined && (event.type === "servers" ? isKnown(server) : server.access.see);
  }

  /** Returns a promise only for the few events that need the database. */
  function deliver(event: LiveEvent): unknown {
    const pass = () => mayHear(event) && send(event);
    if (event.type === "access" || (event.type === "servers" && !event.isOnlyStatus))
      return refreshAccess().then(pass);
    if (event.type === "notice" && (event.notice.share || event.notice.budget))
      return personWants(db, actor, event.notice).then((isWanted) => isWanted && send(event));
    return pass();
  }

  /** In order, so that no event overtakes a change of access. */
  function inTurn(step: () => unknown): void {
    const result = queue ? queue.then(step) : step();
    if (!(result instanceof Promise)) return;
    const last: Promise<unknown> = result.catch(close).then(() => {
      if (queue === last) queue = undefined;
    });
    queue = last;
  }

  const greet = (type: "hello" | "heartbeat") =>
    refreshAccess().then(() => send({ type, paceMs: crowd() * pacePerTabMs }));
  inTurn(() => greet("hello"));
  for (const event of watch ? context.streamingText.listInTree(watch) : []) inTurn(() => deliver(event));
  const unsubscribe = bus.subscribe((event) => {
    if (!("rootId" in event) || event.rootId === watch) inTurn(() => deliver(event));
  });
  const heartbeat = setInterval(() => inTurn(() => greet("heartbeat")), heartbeatMs);
  const endings = [signal, traffic.draining];
  for (const ending of endings) ending.addEventListener("abort", close);
  traffic.streams.add(stream);

  function release(hasFallenBehind: boolean): void {
    if (hasFallenBehind)
      context.log.warn({ person: actor.id }, "Dropped a tab that stopped reading its events");
    traffic.streams.delete(stream);
    unsubscribe();
    clearInterval(heartbeat);
    for (const ending of endings) ending.removeEventListener("abort", close);
  }
  if (endings.some((ending) => ending.aborted)) close();
  return stream;
}

import { heartbeatMs, type LiveEvent, type StreamEvent } from "@/lib/contracts/live";
import { type AccessibleServer, isKnown, listAllServers } from "../access/server-access";
import { personWants } from "../notices/choices";
import type { Context } from "../runtime";

// A tab that falls this far behind is dropped; it reconnects and refetches.
const maxBacklogBytes = 4_000_000;

// Tabs read again after each event. The more there are, the less often each may, so that together they leave time to sync.
const unpacedTabs = 10;
const pacePerTabMs = 20;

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
  const encoder = new TextEncoder();
  let servers = new Map<string, AccessibleServer>();
  // The role, and each server seen. Losing any of them makes a tab drop what it holds.
  let rights: string[] = [];
  let { actor } = context;
  let queue = Promise.resolve();
  let release = () => {};
  let open = true;

  const paceMs = () => Math.max(0, context.traffic.streams.size - unpacedTabs) * pacePerTabMs;

  function mayHear({ type, serverId }: { type: string; serverId: string }): boolean {
    const server = servers.get(serverId);
    return server !== undefined && (type === "servers" ? isKnown(server) : server.access.see);
  }

  function start(controller: ReadableStreamDefaultController<Uint8Array>): void {
    function close(): void {
      if (open) controller.close();
      release();
    }

    function send(event: StreamEvent): void {
      if (!open) return;
      if ((controller.desiredSize ?? 0) < 0) close();
      else controller.enqueue(encoder.encode(`data: ${JSON.stringify(event)}\n\n`));
    }

    async function refreshAccess(): Promise<void> {
      const current = await identify();
      if (!current) {
        close();
        return;
      }
      actor = current;
      const before = rights;
      const all = await listAllServers({ ...context, actor });
      servers = new Map(all.map((server) => [server.id, server]));
      rights = [actor.role, ...all.filter(({ access }) => access.see).map(({ id }) => id)];
      if (before.some((right) => !rights.includes(right))) send({ type: "your-access" });
    }

    async function deliver(event: LiveEvent): Promise<void> {
      if (event.type === "notice") {
        if (await personWants(context.db, actor, event.notice)) send(event);
        return;
      }
      if (event.type === "servers" || event.type === "access") await refreshAccess();
      if (!("serverId" in event) || mayHear(event)) send(event);
    }

    // In order, so that no event overtakes a change of access.
    function inTurn(step: () => Promise<void>): void {
      queue = queue.then(step).catch(close);
    }

    const alreadyStreamed = watch ? context.streamingText.listInTree(watch) : [];
    inTurn(async () => {
      await refreshAccess();
      send({ type: "hello", paceMs: paceMs() });
      for (const event of alreadyStreamed) await deliver(event);
    });
    const unsubscribe = context.bus.subscribe((event) => {
      if (!("rootId" in event) || event.rootId === watch) inTurn(() => deliver(event));
    });
    const beat = () =>
      inTurn(() => refreshAccess().then(() => send({ type: "heartbeat", paceMs: paceMs() })));
    const heartbeat = setInterval(beat, heartbeatMs);
    const endings = [signal, context.traffic.draining];
    context.traffic.streams.add(controller);
    for (const ending of endings) ending.addEventListener("abort", close);

    release = () => {
      open = false;
      context.traffic.streams.delete(controller);
      unsubscribe();
      clearInterval(heartbeat);
      for (const ending of endings) ending.removeEventListener("abort", close);
    };
    if (endings.some((ending) => ending.aborted)) close();
  }

  return new ReadableStream(
    { start, cancel: () => release() },
    new ByteLengthQueuingStrategy({ highWaterMark: maxBacklogBytes }),
  );
}

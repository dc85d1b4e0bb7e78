import type { RawEvent, RemoteRequest } from "./adapter";
import type { Transport } from "./transport";

interface EventSource {
  path: string;
  /** Two and a half of the server's heartbeats. */
  silenceMs: number;
  convert(frame: unknown): RawEvent[];
  /** Adds what the event leaves out, from the waiting tool call. */
  completeRequest(request: RemoteRequest): Promise<RemoteRequest>;
}

/** Follows a server's stream. Later events wait while a request is completed, so an answer never precedes it. */
export async function followInOrder(
  transport: Transport,
  source: EventSource,
  onEvent: (event: RawEvent) => void,
): Promise<never> {
  let delivered = Promise.resolve();

  async function deliver(frame: unknown): Promise<void> {
    for (const event of frame === undefined ? [{ type: "heartbeat" } as const] : source.convert(frame)) {
      const asked = event.type === "request-asked";
      onEvent(asked ? { ...event, request: await source.completeRequest(event.request) } : event);
    }
  }

  try {
    return await transport.follow(source.path, source.silenceMs, (frame) => {
      // An event we could not read may have been a request.
      delivered = delivered.then(() => deliver(frame)).catch(() => onEvent({ type: "requests-in-doubt" }));
    });
  } finally {
    await delivered;
  }
}

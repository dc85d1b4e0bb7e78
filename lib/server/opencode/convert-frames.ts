import { z } from "zod";
import type { RawEvent } from "./adapter";

const id = z.string().max(200);

/** What any event may hold besides its type. Converters take a frame's shape on trust. */
const eventsSchema = z.array(
  z.object({
    sessionId: id.exactOptional(),
    askerId: id.exactOptional(),
    requestId: id.exactOptional(),
    partId: id.exactOptional(),
    messageId: id.optional(),
    name: z.string().exactOptional(),
    delta: z.string().exactOptional(),
    decision: z.enum(["once", "always", "reject", "answer"]).exactOptional(),
    activity: z.object({ retry: z.string().nullable() }).nullish(),
    request: z.object({ id, session: z.object({ id, directory: z.string() }) }).optional(),
  }),
);

/** Makes a stream's frames into events. One that cannot be read may have been a request, and is reported so. */
export function convertFrames<Frame>(
  convert: (frame: Frame) => RawEvent[],
  onEvent: (event: RawEvent) => void,
) {
  function eventsIn(frame: unknown): RawEvent[] {
    if (frame === undefined) return [{ type: "heartbeat" }];
    try {
      const events = convert(frame as Frame);
      eventsSchema.parse(events);
      return events;
    } catch {
      return [{ type: "requests-in-doubt" }];
    }
  }
  return (frame: unknown): void => {
    for (const event of eventsIn(frame)) onEvent(event);
  };
}

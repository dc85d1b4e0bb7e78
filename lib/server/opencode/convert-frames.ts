import type { RawEvent } from "./adapter";

/** Makes a stream's frames into events. One that cannot be read may have been a request, and is reported so. */
export function convertFrames<Frame>(
  convert: (frame: Frame) => RawEvent[],
  onEvent: (event: RawEvent) => void,
) {
  return (frame: unknown): void => {
    try {
      for (const event of frame === undefined ? [{ type: "heartbeat" } as const] : convert(frame as Frame))
        onEvent(event);
    } catch {
      onEvent({ type: "requests-in-doubt" });
    }
  };
}

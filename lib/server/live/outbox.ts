import type { StreamEvent } from "@/lib/contracts/live";

// A tab that falls this far behind is dropped; it reconnects and refetches.
const maxBacklogBytes = 4_000_000;

/**
 * A stream of server-sent events. A write costs far more than an event, so those that follow one within `gapMs`
 * go out together, and any that repeat only once.
 */
export function createOutbox(gapMs: () => number, onEnd: (hasFallenBehind: boolean) => void) {
  const held = new Set<string>();
  let controller: ReadableStreamDefaultController<Uint8Array> | undefined;
  let gap: NodeJS.Timeout | undefined;

  function end(hasFallenBehind = false): void {
    controller = undefined;
    clearTimeout(gap);
    onEnd(hasFallenBehind);
  }

  function close(): void {
    controller?.close();
    end();
  }

  function flush(): void {
    gap = undefined;
    if (!controller || held.size === 0) return;
    if ((controller.desiredSize ?? 0) < 0) {
      // Closing would keep the backlog for a reader that may never come. Next logs any error but this one.
      controller.error(new DOMException("The tab has stopped reading.", "AbortError"));
      end(true);
      return;
    }
    controller.enqueue(Buffer.from([...held].join("")));
    held.clear();
    gap = setTimeout(flush, gapMs());
  }

  const stream = new ReadableStream<Uint8Array>(
    {
      start(given) {
        controller = given;
      },
      cancel: () => end(),
    },
    new ByteLengthQueuingStrategy({ highWaterMark: maxBacklogBytes }),
  );

  function send(event: StreamEvent): void {
    const frame = `data: ${JSON.stringify(event)}\n\n`;
    // In the place of its last coming.
    held.delete(frame);
    held.add(frame);
    if (!gap) flush();
  }

  return { stream, send, close };
}

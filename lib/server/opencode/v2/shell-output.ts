import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import type { RawEvent } from "../adapter";
import { jsonOf, type Transport } from "../transport";
import type { V2Frame } from "./shapes";

const pollMs = 400;
const maxLiveBytes = 200_000;
const maxWatched = 200;
const outputSchema = z.object({ data: z.object({ output: z.string(), cursor: z.number() }) });

/** 2.x sends no event for a running command's output, so this polls it and passes it on as streamed text. */
export function createShellWatcher(transport: Transport, emit: (event: RawEvent) => void) {
  const watched = new Set<string>();

  async function poll(key: string, shellId: string, { data, location }: V2Frame): Promise<void> {
    const part = {
      sessionId: data.sessionID ?? "",
      messageId: data.assistantMessageID ?? "",
      partId: data.id ?? "",
    };
    emit({ type: "text-started", ...part });
    for (let cursor = 0; cursor < maxLiveBytes;) {
      await sleep(pollMs, undefined, { signal: transport.signal });
      if (!watched.has(key)) return;
      const query = new URLSearchParams({
        "location[directory]": location?.directory ?? "",
        cursor: `${cursor}`,
      });
      const response = await transport.send(`/api/shell/${encodeURIComponent(shellId)}/output?${query}`);
      const { data: chunk } = outputSchema.parse(jsonOf(response));
      if (chunk.output) emit({ type: "text-delta", ...part, delta: chunk.output });
      cursor = chunk.cursor;
    }
  }

  return (frame: V2Frame): void => {
    const { type, data } = frame;
    const key = `${data.assistantMessageID} ${data.id}`;
    const shellId = data.metadata?.shellID;
    if (type === "session.tool.success" || type === "session.tool.failed") {
      watched.delete(key);
    } else if (
      type === "session.tool.progress" &&
      shellId &&
      !watched.has(key) &&
      watched.size < maxWatched
    ) {
      watched.add(key);
      // The finished call brings the whole output, so a failed poll loses only the preview.
      poll(key, shellId, frame).catch(() => watched.delete(key));
    }
  };
}

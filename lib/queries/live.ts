import { type QueryClient, useQueryClient } from "@tanstack/react-query";
import { useEffect } from "react";
import { applyTextEdit, heartbeatMs, type StreamEvent } from "@/lib/contracts/live";
import { withQuery } from "@/lib/contracts/with-query";
import { useMayStream } from "./may-stream";
import { createRefresher } from "./refresher";
import { createStore } from "./store";
import { showNotice } from "./this-browser";

const silenceMs = heartbeatMs * 2.5;
const helloMs = 4000;
const reconnectMs = 1500;

const watchedRoot = createStore<string | undefined>(undefined);
const streamIsDown = createStore(false);
const streamedText = createStore<Record<string, string>>({});

export const useStreamIsDown = () => streamIsDown.useValue((down) => down);

export const useStreamedText = (messageId: string, partId: string) =>
  streamedText.useValue((texts) => texts[`${messageId} ${partId}`]);

/** Asks for the text of this session and its subagents as it is written. */
export function useWatchSession(rootId: string): void {
  useEffect(() => {
    watchedRoot.set(rootId);
    return () => watchedRoot.set(undefined);
  }, [rootId]);
}

function connect(client: QueryClient, watch: string | undefined, onAccessChange: () => void): () => void {
  const refresher = createRefresher(client);
  let source: EventSource;
  let timer: ReturnType<typeof setTimeout>;

  function after(ms: number, action: () => void): void {
    clearTimeout(timer);
    timer = setTimeout(action, ms);
  }

  function handle(event: StreamEvent): void {
    if (event.type === "hello") {
      // Access may have been lost while we could not hear of it.
      if (streamIsDown.get()) client.removeQueries({ type: "inactive" });
      streamIsDown.set(false);
    } else if (event.type === "text") {
      const key = `${event.messageId} ${event.partId}`;
      const texts = streamedText.get();
      streamedText.set({ ...texts, [key]: applyTextEdit(texts[key] ?? "", event) });
    } else if (event.type === "notice") {
      showNotice(event.notice);
    } else if (event.type === "your-access") {
      // What is off screen is dropped, or going back would show it once more.
      client.removeQueries({ type: "inactive" });
      onAccessChange();
    }
    refresher.handle(event);
  }

  /** Each failed attempt refetches, so behind a proxy that buffers the stream the page still polls. */
  function retry(): void {
    source.close();
    streamIsDown.set(true);
    refresher.refreshAll();
    after(reconnectMs, open);
  }

  function open(): void {
    source = new EventSource(withQuery("/api/events", { watch }));
    after(helloMs, retry);
    source.onerror = retry;
    source.onmessage = ({ data }) => {
      after(silenceMs, retry);
      handle(JSON.parse(data));
    };
  }

  open();
  return () => {
    clearTimeout(timer);
    source.close();
    streamedText.set({});
  };
}

/** The tab's one event stream. */
export function useLiveEvents(onAccessChange: () => void): void {
  const client = useQueryClient();
  const watch = watchedRoot.useValue((rootId) => rootId);
  const mayStream = useMayStream();
  useEffect(
    () => (mayStream ? connect(client, watch, onAccessChange) : undefined),
    [client, watch, onAccessChange, mayStream],
  );
}

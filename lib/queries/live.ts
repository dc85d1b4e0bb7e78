import { type QueryClient, useQueryClient } from "@tanstack/react-query";
import { useEffect } from "react";
import { applyTextEdit, heartbeatMs, type StreamEvent } from "@/lib/contracts/live";
import { withQuery } from "@/lib/contracts/with-query";
import { useMayStream } from "./may-stream";
import { createStore } from "./store";
import { showNotice } from "./this-browser";

const silenceMs = heartbeatMs * 2.5;
const helloMs = 4000;
const reconnectMs = 1500;
const topics = ["servers", "sessions", "requests", "usage", "messages", "access", "definitions", "shares"];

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

/** Refetches without cancelling: under a steady flow of events, a slow fetch would otherwise never land. */
export function createRefresher(client: QueryClient) {
  const outdatedAgain = new Map<string, boolean>();
  return async function refresh(...queryKey: string[]): Promise<void> {
    const key = queryKey.join();
    const underWay = outdatedAgain.has(key);
    outdatedAgain.set(key, true);
    if (underWay) return;
    while (outdatedAgain.get(key)) {
      // A fetch that began before the event may have missed the change. Only active ones are waited for, so
      // counting any other would spin here and freeze the tab.
      outdatedAgain.set(key, client.isFetching({ queryKey, type: "active" }) > 0);
      await client.invalidateQueries({ queryKey }, { cancelRefetch: false });
    }
    outdatedAgain.delete(key);
  };
}

function connect(client: QueryClient, watch: string | undefined, onAccessChange: () => void): () => void {
  const refresh = createRefresher(client);
  let source: EventSource;
  let timer: ReturnType<typeof setTimeout>;

  function after(ms: number, action: () => void): void {
    clearTimeout(timer);
    timer = setTimeout(action, ms);
  }

  function refreshAll(): void {
    for (const topic of topics) refresh(topic);
  }

  function handle(event: StreamEvent): void {
    if (event.type === "hello") {
      // Access may have been lost while we could not hear of it.
      if (streamIsDown.get()) client.removeQueries({ type: "inactive" });
      streamIsDown.set(false);
      refreshAll();
    } else if (event.type === "text") {
      const key = `${event.messageId} ${event.partId}`;
      const texts = streamedText.get();
      streamedText.set({ ...texts, [key]: applyTextEdit(texts[key] ?? "", event) });
    } else if (event.type === "notice") {
      showNotice(event.notice);
    } else if (event.type === "messages") {
      refresh("messages", event.sessionId);
    } else if (event.type === "your-access") {
      // What is off screen is dropped, or going back would show it once more.
      client.removeQueries({ type: "inactive" });
      refreshAll();
      onAccessChange();
    } else if (event.type === "servers" || event.type === "access") {
      // A server's state and who may use it show in everything that comes from it.
      refreshAll();
    } else if (event.type !== "heartbeat") {
      refresh(event.type);
    }
  }

  /** Each failed attempt refetches, so behind a proxy that buffers the stream the page still polls. */
  function retry(): void {
    source.close();
    streamIsDown.set(true);
    refreshAll();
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

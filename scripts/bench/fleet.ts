import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { QueryClient, QueryObserver } from "@tanstack/react-query";
import { createParser } from "eventsource-parser";
import { applyTextEdit, heartbeatMs, type StreamEvent } from "@/lib/contracts/live";
import type { Session } from "@/lib/contracts/sessions";
import { createRefresher } from "@/lib/queries/refresher";
import type { Agents } from "@/lib/testing/agents";
import type { Scratch } from "@/lib/testing/scratch";
import { until } from "@/lib/testing/until";
import { startWheelhouse, type Wheelhouse } from "@/lib/testing/wheelhouse-process";
import { peakMemoryMb, percentile, seconds } from "./measure";
import { record, startReplay } from "./recording";

const serverCount = 50;
const tabCount = 200;
const spreadMs = 5000;

async function signIn({ url, firstAdminLink }: Wheelhouse): Promise<string> {
  const token = new URL(firstAdminLink).searchParams.get("token");
  const account = { token, name: "Bench", email: "bench@example.com", password: "long enough password" };
  const joined = await fetch(`${url}/api/join`, { method: "POST", body: JSON.stringify(account) });
  return joined.headers
    .getSetCookie()
    .map((cookie) => cookie.split(";")[0])
    .join("; ");
}

/** No browser, but it makes the reads of a session's page, and repeats them by that page's own code. */
async function openTab(
  url: string,
  cookie: string,
  { id: sessionId, serverId }: Session,
  signal: AbortSignal,
) {
  const tab = {
    texts: new Map<string, string>(),
    requests: new Set<string>(),
    readsMs: [] as number[],
    wasCut: false,
  };
  const client = new QueryClient({ defaultOptions: { queries: { staleTime: Infinity, retry: false } } });
  const refresher = createRefresher(client);

  function show(key: string[], path: string, meta?: { serverId: string }): void {
    const read = () => fetch(`${url}/api${path}`, { headers: { cookie } }).then((answer) => answer.json());
    const queryFn = async () => tab.readsMs.push(1000 * (await seconds(read)));
    signal.addEventListener(
      "abort",
      new QueryObserver(client, { queryKey: [...key, path], queryFn, meta }).subscribe(() => {}),
    );
  }
  show(["servers"], "/servers");
  show(["requests"], "/inbox/count");
  show(["requests"], `/inbox?session=${sessionId}`, { serverId });
  show(["sessions"], `/sessions/${sessionId}`, { serverId });
  for (const part of ["messages", "progress"])
    show(["messages", sessionId], `/sessions/${sessionId}/${part}`);

  function handle(event: StreamEvent): void {
    refresher.handle(event);
    if (event.type === "notice" && event.notice.request) tab.requests.add(event.notice.request.id);
    if (event.type === "text")
      tab.texts.set(event.messageId, applyTextEdit(tab.texts.get(event.messageId) ?? "", event));
  }

  const parser = createParser({ onEvent: ({ data }) => handle(JSON.parse(data)) });
  const { body } = await fetch(`${url}/api/events?watch=${sessionId}`, { headers: { cookie }, signal });
  body
    ?.pipeThrough(new TextDecoderStream())
    .pipeTo(new WritableStream({ write: parser.feed }))
    .catch(() => {})
    .finally(() => (tab.wasCut = !signal.aborted));
  return tab;
}

export async function benchFleet(scratch: Scratch, agents: Agents, databaseUrl: string | undefined) {
  const recording = await record(agents);
  await agents.stop();
  const wheelhouse = await startWheelhouse(scratch, { env: { DATABASE_URL: databaseUrl } });
  const { api, url } = wheelhouse;
  const cookie = await signIn(wheelhouse);
  const replays = [];
  for (let number = 0; number < serverCount; number++) {
    replays.push(await startReplay(scratch, recording, `r${number}x`));
    await api("/servers", "POST", { name: `Replay ${number}`, url: replays[number]?.url });
  }
  await until(
    async () => (await api("/servers")).items.every(({ state }: { state: string }) => state === "live"),
    "the servers",
  );
  const { items: sessions } = await api("/sessions?title=Replayed&limit=500");
  const closing = new AbortController();
  setMaxListeners(0, closing.signal);
  const tabs: Awaited<ReturnType<typeof openTab>>[] = [];
  for (let number = 0; number < tabCount; number++)
    tabs.push(await openTab(url, cookie, sessions[number % serverCount], closing.signal));

  // Until each has heard how many they are.
  await sleep(heartbeatMs + 2000);
  for (const tab of tabs) tab.readsMs.length = 0;
  const { totals: before } = await api("/stats");
  await Promise.all(replays.map(({ play }, number) => sleep((spreadMs * number) / serverCount).then(play)));
  const requests = serverCount * recording.texts.length;
  const countCalls = async () => (await api("/stats")).totals.calls - before.calls;
  const isComplete = ({ texts }: (typeof tabs)[number]) =>
    recording.texts.every((text) => [...texts.values()].includes(text));
  const lag = await seconds(() =>
    until(
      async () => (await countCalls()) === 2 * requests && tabs.every(isComplete),
      "the end",
      30_000,
    ).catch(() => {}),
  );
  await sleep(2000);

  const reads = tabs.flatMap(({ readsMs }) => readsMs);
  const figures = {
    [`${serverCount} servers at work, ${tabCount} tabs: events played`]: `${serverCount * recording.frames.length} in ${((recording.frames.at(-1)?.atMs ?? 0) / 1000).toFixed(0)} s`,
    "Model calls in the ledger": `${await countCalls()} of ${2 * requests}`,
    "Requests in the history": `${(await api("/history?limit=500")).items.length} of ${requests}`,
    "Tabs that got every streamed word": `${tabs.filter(isComplete).length} of ${tabCount}`,
    "Tabs that were told of every request": `${tabs.filter((tab) => tab.requests.size === requests).length} of ${tabCount}`,
    "Streams cut, of tabs and of servers": `${tabs.filter(({ wasCut }) => wasCut).length} and ${replays.filter((each) => each.reconnections() > 0).length}`,
    "All in place after the last event": `${lag.toFixed(1)} s`,
    "The tabs' reads: count, median, p95": `${reads.length}, ${percentile(reads, 0.5).toFixed(0)} ms, ${percentile(reads, 0.95).toFixed(0)} ms`,
    "Peak memory with the fleet": `${peakMemoryMb(wheelhouse.pid).toFixed(0)} MB`,
  };
  closing.abort();
  await wheelhouse.stop();
  return figures;
}

import { join } from "node:path";
import { longSessionTitle } from "@/lib/demo/history/generate-sessions";
import { databaseIn } from "@/lib/demo/offline-home";
import type { Sandbox } from "@/lib/demo/sandbox";
import type { Scratch } from "@/lib/testing/scratch";
import { until } from "@/lib/testing/until";
import { startWheelhouse, type Wheelhouse } from "@/lib/testing/wheelhouse-process";
import { bareDownload } from "./bare-download";
import { databaseMb, medianMs, peakMemoryMb, seconds } from "./measure";
import { benchSearch } from "./search";
import { benchShares } from "./shares";
import { benchStats } from "./stats";

const waitFor = (condition: () => Promise<boolean>) => until(condition, "the sync", 3_600_000);

/** Lists sessions, and the newest one has its transcript. */
async function isBrowsable({ api }: Wheelhouse): Promise<boolean> {
  const [newest] = (await api("/sessions?limit=1")).items;
  return Boolean(newest) && (await api(`/sessions/${newest.id}`)).synced;
}

export async function isLive({ api }: Wheelhouse): Promise<boolean> {
  const [{ state, problem }] = (await api("/servers")).items;
  if (problem) throw new Error(problem);
  return state === "live";
}

async function timeReads({ api }: Wheelhouse): Promise<Record<string, string>> {
  const [long] = (await api(`/sessions?title=${encodeURIComponent(longSessionTitle)}`)).items;
  const ms = async (work: () => Promise<unknown>) => `${(await medianMs(work)).toFixed(0)} ms`;
  return {
    "API: session list": await ms(() => api("/sessions")),
    "API: newest page of the longest session": await ms(() => api(`/sessions/${long.id}/messages`)),
  };
}

async function timeFloor(sandbox: Sandbox) {
  // Once untimed, so that both sides meet a warm server.
  const messages = await bareDownload(sandbox);
  const bare = await seconds(() => bareDownload(sandbox));
  const uncompressed = await seconds(() => bareDownload(sandbox, { "accept-encoding": "identity" }));
  return { messages, bare, uncompressed };
}

export async function benchFirstSync(
  scratch: Scratch,
  sandbox: Sandbox,
  databaseUrl: string | undefined,
  withFloor: boolean,
  rareWord: string,
) {
  const floor = withFloor ? await timeFloor(sandbox) : undefined;
  const env = { DATABASE_URL: databaseUrl };
  const wheelhouse = await startWheelhouse(scratch, { env });
  const browsable = await seconds(async () => {
    await wheelhouse.api("/servers", "POST", { name: "Bench", ...sandbox.connection });
    await waitFor(() => isBrowsable(wheelhouse));
  });
  const synced = browsable + (await seconds(() => waitFor(() => isLive(wheelhouse))));
  const reads = {
    ...(await timeReads(wheelhouse)),
    ...(await benchSearch(wheelhouse, sandbox, rareWord)),
    ...(await benchStats(wheelhouse, sandbox)),
  };
  const memory = peakMemoryMb(wheelhouse.pid);
  await wheelhouse.stop();
  const disk = databaseMb(join(wheelhouse.dataDir, "wheelhouse.db"));

  const { dataDir } = wheelhouse;
  const restart = await seconds(async () => {
    const again = await startWheelhouse(scratch, { env, dataDir });
    await waitFor(() => isLive(again));
    await again.stop();
  });

  // Apart, so that the shares count neither in the memory nor in the archive's size.
  const sharing = await startWheelhouse(scratch, { env, dataDir });
  await waitFor(() => isLive(sharing));
  const shares = await benchShares(scratch, sharing);
  await sharing.stop();

  return {
    "Browsable after": `${browsable.toFixed(1)} s`,
    "Fully synced after": `${synced.toFixed(1)} s`,
    ...(floor && {
      Messages: `${floor.messages}`,
      "Bare download, and the sync over it": `${floor.bare.toFixed(1)} s, ${(synced / floor.bare).toFixed(2)}x`,
      "The same, with compression off": `${floor.uncompressed.toFixed(1)} s, ${(synced / floor.uncompressed).toFixed(2)}x`,
    }),
    "Peak memory": `${memory.toFixed(0)} MB`,
    "Archive / opencode's database": databaseUrl
      ? "–"
      : `${disk.toFixed(0)} / ${databaseMb(databaseIn(sandbox.home)).toFixed(0)} MB`,
    "Restart until live": `${restart.toFixed(1)} s`,
    ...reads,
    ...shares,
  };
}

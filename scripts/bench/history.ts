import { join } from "node:path";
import { databaseIn } from "@/lib/demo/offline-home";
import type { Sandbox } from "@/lib/demo/sandbox";
import type { Scratch } from "@/lib/testing/scratch";
import { until } from "@/lib/testing/until";
import { startWheelhouse, type Wheelhouse } from "@/lib/testing/wheelhouse-process";
import { bareDownload } from "./bare-download";
import { benchCommands } from "./commands";
import { databaseMb, peakMemoryMb, postgresMb, seconds } from "./measure";
import { compareOpening, opencodeUi, timeOpening, wheelhouseUi } from "./opening";
import { benchReads } from "./reads";
import { benchSearch } from "./search";
import { benchShares } from "./shares";
import { benchStats, timeOtherStats } from "./stats";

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

export async function timeAlternatives(sandbox: Sandbox) {
  const download = () => bareDownload(sandbox, { "accept-encoding": "identity" });
  // Once untimed, so that both sides meet a warm server.
  await download();
  const uncompressed = await seconds(download);
  const bare = await seconds(() => bareDownload(sandbox));
  return {
    uncompressed,
    bare,
    stats: await timeOtherStats(sandbox),
    webUi: await timeOpening(opencodeUi(sandbox)),
  };
}

/** All that depends on the size of the history. */
export async function benchHistory(
  scratch: Scratch,
  sandbox: Sandbox,
  databaseUrl: string | undefined,
  { bare, uncompressed, stats, webUi }: Awaited<ReturnType<typeof timeAlternatives>>,
  rareWord: string,
) {
  const env = { DATABASE_URL: databaseUrl };
  const wheelhouse = await startWheelhouse(scratch, { env });
  const browsable = await seconds(async () => {
    await wheelhouse.api("/servers", "POST", { name: "Bench", ...sandbox.connection });
    await waitFor(() => isBrowsable(wheelhouse));
  });
  const synced = browsable + (await seconds(() => waitFor(() => isLive(wheelhouse))));
  const reads = {
    ...compareOpening(await timeOpening(wheelhouseUi(wheelhouse)), webUi),
    ...(await benchReads(wheelhouse)),
    ...(await benchSearch(wheelhouse, sandbox, rareWord)),
    ...(await benchStats(wheelhouse, stats)),
  };
  const memory = peakMemoryMb(wheelhouse.pid);
  await wheelhouse.stop();
  const disk = databaseUrl
    ? await postgresMb(databaseUrl)
    : databaseMb(join(wheelhouse.dataDir, "wheelhouse.db"));

  const { dataDir } = wheelhouse;
  const restart = await seconds(async () => {
    const again = await startWheelhouse(scratch, { env, dataDir });
    await waitFor(() => isLive(again));
    await again.stop();
  });

  // Apart, so that the shares count neither in the memory nor in the archive's size.
  const sharing = await startWheelhouse(scratch, { env, dataDir });
  await waitFor(() => isLive(sharing));
  const shares = { ...(await benchShares(sharing)), ...(await benchCommands(scratch, sharing, databaseUrl)) };
  await sharing.stop();

  return {
    "Browsable after": `${browsable.toFixed(1)} s`,
    "Fully synced after": `${synced.toFixed(1)} s`,
    "Bare download, and the sync over it": `${bare.toFixed(1)} s, ${(synced / bare).toFixed(2)}x`,
    "The same, with compression off": `${uncompressed.toFixed(1)} s, ${(synced / uncompressed).toFixed(2)}x`,
    "Peak memory": `${memory.toFixed(0)} MB`,
    "Archive / opencode's database": `${disk.toFixed(0)} / ${databaseMb(databaseIn(sandbox.home)).toFixed(0)} MB`,
    "Restart until live": `${restart.toFixed(1)} s`,
    ...reads,
    ...shares,
  };
}

import { join } from "node:path";
import { runClient } from "@/lib/testing/run-command";
import type { Scratch } from "@/lib/testing/scratch";
import type { Wheelhouse } from "@/lib/testing/wheelhouse-process";
import { inMs } from "./measure";
import { findLongSession } from "./reads";

/** Those beside `wheelhouse stats`, which is timed with the stats. */
export async function benchCommands(
  scratch: Scratch,
  wheelhouse: Wheelhouse,
  databaseUrl: string | undefined,
) {
  const { opencodeId } = await wheelhouse.api(`/sessions/${await findLongSession(wheelhouse)}`);
  const env = { HOME: scratch.directory("home"), DATABASE_URL: databaseUrl };
  const time = (args: string[], runs: number) => inMs(() => runClient(wheelhouse, args, { env }), runs);
  const backup = join(scratch.directory("backup"), "backup.gz");
  return {
    "wheelhouse share, of the longest session": await time(["share", opencodeId], 3),
    "wheelhouse backup": await time(["backup", backup, "--data-dir", wheelhouse.dataDir], 1),
  };
}

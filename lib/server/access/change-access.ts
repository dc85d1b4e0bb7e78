import { write } from "../db/helpers";
import type { Db } from "../db/schema";
import { endLapsedGrants } from "../grants/end-lapsed-grants";
import type { Runtime } from "../runtime";

/** Makes a change to who may do what, and has every open stream check its access again. */
export async function changeAccess<Result>(
  runtime: Runtime,
  change: (trx: Db) => Promise<Result>,
): Promise<Result> {
  const result = await write(runtime, async (trx) => {
    const changed = await change(trx);
    await endLapsedGrants(trx);
    return changed;
  });
  runtime.bus.publish({ type: "access" });
  return result;
}

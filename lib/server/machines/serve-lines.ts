import { AppError } from "@/lib/contracts/errors";
import { type Call, helloSchema } from "@/lib/contracts/machine-endpoints";
import { isAccepted, protocol } from "@/lib/contracts/machine-terms";
import { write } from "../db/helpers";
import { lapseGrants } from "../grants/store-grants";
import type { MachineContext } from "../runtime";

// A connector's requests may come to any replica. The fleet takes them to the one that follows its machine.

export async function openLine(
  context: MachineContext,
  given: { protocol: number; hello: unknown },
): Promise<{ line: string }> {
  const { machine, fleet, bus, settings } = context;
  if (given.protocol !== protocol)
    throw new AppError(
      "conflict",
      `This connector is ${given.protocol < protocol ? "older" : "newer"} than the Wheelhouse it connects to. Replace it with ${settings.url}/connect.mjs, or paste a new line from Settings.`,
    );
  const { data: hello } = helloSchema.safeParse(given.hello);
  if (!hello) throw new AppError("bad_request", "This is not what a connector sends.");
  const { accepts } = hello;
  if (accepts !== machine.accepts) {
    await write(context, async (trx) => {
      await trx.updateTable("servers").set({ accepts }).where("id", "=", machine.id).execute();
      if (!isAccepted(hello, "approvals")) await lapseGrants(trx, { serverId: machine.id });
    });
    bus.publish({ type: "servers", serverId: machine.id });
  }
  return { line: await fleet.linesOf(machine.id).open(hello) };
}

export async function pollLine(
  { machine, fleet, traffic }: MachineContext,
  line: string,
  dropped: AbortSignal,
): Promise<{ calls: Call[]; heldMs: number }> {
  const lines = fleet.linesOf(machine.id);
  // Whatever this poll would have carried is lost with it.
  const hangUp = () => lines.hangUp(line).catch(() => {});
  const endings = [dropped, traffic.draining];
  for (const ending of endings) ending.addEventListener("abort", hangUp);
  try {
    const start = Date.now();
    const calls = await lines.poll(line);
    return { calls, heldMs: Date.now() - start };
  } finally {
    for (const ending of endings) ending.removeEventListener("abort", hangUp);
  }
}

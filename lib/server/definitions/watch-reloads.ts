import { isGlobalPlace } from "@/lib/contracts/definitions/paths";
import { isAppError } from "@/lib/contracts/errors";
import type { ReloadRow } from "../db/definition-schema";
import type { ServerRow } from "../db/schema";
import { onEvents } from "../live/on-events";
import type { Runtime } from "../runtime";
import { isInContact } from "../sync/server-status";
import { findCheckout, openPlace } from "./places";
import { carryOutReload, describeBlocker, listAtWork, makePlan } from "./reloads";

const checkEveryMs = 300;

async function reloadIfIdle(
  runtime: Runtime,
  server: ServerRow,
  { placeId, authorId, authorName, changedAt }: ReloadRow,
): Promise<void> {
  async function hold(held: string): Promise<void> {
    await runtime.db
      .updateTable("reloads")
      .set({ held })
      .where((eb) => eb.and({ placeId, changedAt }))
      .execute();
    runtime.bus.publish({ type: "definitions", serverId: server.id });
  }

  try {
    const place = await openPlace(
      runtime,
      server,
      isGlobalPlace(placeId) ? undefined : await findCheckout(runtime, placeId),
    );
    if ((await listAtWork(runtime.db, place)).length > 0) return;
    await runtime.cluster.inTurn(server.id, async () => {
      const { blockers, unchecked, atWork, directories } = await makePlan(runtime, place);
      if (blockers[0]) return hold(describeBlocker(blockers[0]));
      if (unchecked.length > 0)
        return hold(
          `Wheelhouse cannot see the file of ${unchecked.join(", ")}, whose rules a reload might lose.`,
        );
      if (atWork.length === 0)
        await carryOutReload(runtime, { id: authorId, name: authorName }, place, directories);
    });
  } catch (error) {
    if (!isAppError(error)) throw error;
    // A server that is away says so when it is back.
    if (error.code !== "unreachable") await hold(error.message);
  }
}

async function checkReloads(runtime: Runtime): Promise<void> {
  const { db } = runtime;
  for (const reload of await db.selectFrom("reloads").selectAll().where("held", "is", null).execute()) {
    const server = await db
      .selectFrom("servers")
      .selectAll()
      .where("id", "=", reload.serverId)
      .executeTakeFirstOrThrow();
    // Without its events, we would not know what is at work.
    if (runtime.fleet.listSyncedHere().includes(server.id) && isInContact(server.state))
      await reloadIfIdle(runtime, server, reload);
  }
}

/** Reloads opencode 1 after a save, once nothing runs there. Returns `stop`. */
export const watchReloads = (runtime: Runtime) =>
  onEvents(runtime, {
    topics: ["definitions", "sessions", "servers"],
    atMostEveryMs: checkEveryMs,
    run: checkReloads,
  });

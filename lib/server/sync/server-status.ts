import { isAppError } from "@/lib/contracts/errors";
import { throttle } from "@/lib/contracts/throttle";
import type { ServerRow } from "../db/schema";
import { unexpectedShape } from "../opencode/transport";
import type { SyncServices } from "./link";

export type ServerStatus = Pick<ServerRow, "state"> &
  Partial<Pick<ServerRow, "version" | "problem" | "sessionsTotal" | "sessionsSynced" | "sessionsUnreadable">>;

export function statusAfterFailure(error: unknown): ServerStatus {
  // Only an adapter parses JSON that we did not write.
  if (error instanceof SyntaxError) return statusAfterFailure(unexpectedShape("an answer"));
  if (!isAppError(error))
    return { state: "error", problem: "Syncing failed; Wheelhouse's log has the cause." };
  return { state: error.code === "unreachable" ? "offline" : "error", problem: error.message };
}

export const isInContact = (state: ServerRow["state"]) => state === "live" || state === "syncing";

/** Returns the function that stores a server's status, and tells open tabs when it differs. */
export function createStatusReporter({ db, bus, log }: SyncServices, serverId: string) {
  const announce = throttle(() => bus.publish({ type: "servers", serverId, isOnlyStatus: true }), 300);
  let last = "";
  let lastLogged = "";
  return async (status: ServerStatus): Promise<void> => {
    const contact = isInContact(status.state) && { lastContactAt: Date.now() };
    await db
      .updateTable("servers")
      .set({ problem: null, ...status, ...contact })
      .where("id", "=", serverId)
      .execute();
    if (last !== JSON.stringify(status)) announce();
    last = JSON.stringify(status);
    const { state, problem } = status;
    if (lastLogged !== `${state} ${problem}`)
      log.info({ serverId, state, problem }, "A server changed state");
    lastLogged = `${state} ${problem}`;
  };
}

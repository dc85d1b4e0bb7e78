import type { SessionState } from "@/lib/contracts/session-states";
import { batches } from "../db/helpers";
import type { Db } from "../db/schema";

/** Recomputes what a session takes from its subagents: their cost, and that they run or wait. */
export async function refreshTrees(trx: Db, rootIds: string[]): Promise<void> {
  for (const batch of batches([...new Set(rootIds)])) {
    const sessions = await trx
      .selectFrom("sessions")
      .select(["id", "parentId", "active", "failed", "failure", "goneAt", "cost", "state", "treeCost"])
      .where("rootId", "in", batch)
      .execute();
    const requests = await trx
      .selectFrom("requests")
      .select("sessionId")
      .where("endedAt", "is", null)
      .execute();
    const asking = new Set(requests.map((request) => request.sessionId));
    const nodes = new Map(
      sessions.map((row) => [row.id, { row, treeCost: 0, waiting: false, running: false }]),
    );

    for (const session of sessions) {
      for (let node = nodes.get(session.id); node; node = nodes.get(node.row.parentId ?? "")) {
        node.treeCost += session.cost;
        node.waiting ||= asking.has(session.id);
        node.running ||= session.active === 1;
      }
    }

    for (const { row, treeCost, waiting, running } of nodes.values()) {
      let state: SessionState = row.failed || row.failure !== null ? "failed" : "idle";
      if (running) state = "running";
      if (waiting) state = "waiting";
      if (row.goneAt !== null) state = "gone";
      if (state === row.state && treeCost === row.treeCost) continue;
      await trx.updateTable("sessions").set({ state, treeCost }).where("id", "=", row.id).execute();
    }
  }
}

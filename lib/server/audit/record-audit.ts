import type { Actor } from "@/lib/contracts/roles";
import type { Db } from "../db/schema";
import { newId } from "../ids";

export interface AuditEntry {
  action: string;
  serverId?: string;
  /** Never a secret. */
  detail: Record<string, string | null | undefined>;
}

/** Call it inside the transaction that makes the change. */
export async function recordAudit(
  trx: Db,
  actor: Pick<Actor, "id" | "name">,
  entry: AuditEntry,
): Promise<void> {
  await trx
    .insertInto("audit")
    .values({
      id: newId(),
      at: Date.now(),
      actorId: actor.id,
      actorName: actor.name,
      action: entry.action,
      serverId: entry.serverId ?? null,
      detail: JSON.stringify(entry.detail),
    })
    .execute();
}

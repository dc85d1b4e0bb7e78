import type { AuditAction } from "@/lib/contracts/audit-actions";
import type { Actor } from "@/lib/contracts/roles";
import type { Db } from "../db/schema";
import { newId } from "../ids";

export type Author = Pick<Actor, "id" | "name"> & Partial<Pick<Actor, "credential">>;

export const commandLine: Author = { id: "command-line", name: "Command line" };

interface Change {
  action: AuditAction;
  serverId?: string;
  /** Never a secret, and no text from a session: these rows cannot be erased. */
  detail?: Record<string, string | undefined>;
}

// Keeps rows of the same millisecond in order.
let sequence = 0;

/** Call it inside the transaction that makes the change. */
export async function recordAudit(
  trx: Db,
  author: Author,
  { action, serverId, detail }: Change,
): Promise<void> {
  await trx
    .insertInto("audit")
    .values({
      id: (sequence++).toString(36).padStart(8, "0") + newId(),
      at: Date.now(),
      actorId: author.id,
      actorName: author.name,
      action,
      serverId: serverId ?? null,
      detail: JSON.stringify({
        ...detail,
        via: author.credential === "full-token" ? "API token" : undefined,
      }),
    })
    .execute();
}

import type { MessageContent } from "@/lib/contracts/transcript";
import type { UseRow } from "../db/definition-schema";
import { batches } from "../db/helpers";
import type { Db } from "../db/schema";
import { signatureOf } from "./entries";

const maxNameLength = 200;

/** The skills that a message loaded. A fork's copy gets the same ids, and so counts once. */
export function skillUses(sessionId: string, at: number, { parts }: MessageContent): UseRow[] {
  return parts.flatMap((part) => {
    if (part.type !== "tool" || part.name !== "skill" || part.status !== "completed") return [];
    const name = String(part.input.name ?? part.input.id).slice(0, maxNameLength);
    return { id: signatureOf(at, [part.id, name]), sessionId, kind: "skill", name, at };
  });
}

export async function recordUses(trx: Db, uses: UseRow[]): Promise<void> {
  for (const batch of batches(uses))
    await trx
      .insertInto("uses")
      .values(batch)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
}

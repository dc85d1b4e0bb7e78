import { AppError } from "@/lib/contracts/errors";
import type { Server, Sharing } from "@/lib/contracts/servers";
import { changeAccess } from "../access/change-access";
import { requireAccess } from "../access/server-access";
import { selectUsers } from "../accounts/users";
import { recordAudit } from "../audit/record-audit";
import type { Context } from "../runtime";
import { getServer } from "./read-servers";

/** Sets who sees a server and who may act on it. A removed one too, since its archive stays. */
export async function shareServer(context: Context, id: string, sharing: Sharing): Promise<Server> {
  const { removedAt } = await requireAccess(context, id, "manage", "server");
  await changeAccess(context, async (trx) => {
    const emails = new Map((await selectUsers(trx).execute()).map((user) => [user.id, user.email]));
    if (!sharing.people.every((person) => emails.has(person.id)))
      throw new AppError("invalid", "One of these people has no account here.");
    await trx
      .updateTable("servers")
      .set({ sharing: JSON.stringify(sharing) })
      .where("id", "=", id)
      .execute();

    const people = sharing.people
      .map((person) => `${emails.get(person.id)} (${person.mayAct ? "acts" : "sees"})`)
      .join(", ");
    const detail = { everyone: sharing.everyone, people: people || undefined };
    await recordAudit(trx, context.actor, { action: "server.access", serverId: id, detail });
  });
  return getServer(context, id, removedAt !== null);
}

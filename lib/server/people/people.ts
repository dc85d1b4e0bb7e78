import type { Person, PersonChange } from "@/lib/contracts/accounts";
import { AppError } from "@/lib/contracts/errors";
import type { Page, PageQuery } from "@/lib/contracts/paging";
import { changeAccess } from "../access/change-access";
import { requireScope } from "../access/require-scope";
import { notFound } from "../access/server-access";
import { endAllAccess, findFirstAdminId, findUser, selectUsers } from "../accounts/users";
import { recordAudit } from "../audit/record-audit";
import { slicePage } from "../db/helpers";
import type { Db } from "../db/schema";
import type { Context } from "../runtime";
import { defaultSharing } from "../servers/save-server";

function presentPerson({
  deactivatedAt,
  ...user
}: Omit<Person, "active"> & { deactivatedAt: number | null }): Person {
  return { ...user, active: deactivatedAt === null };
}

export async function listPeople({ db, actor }: Context, page: PageQuery): Promise<Page<Person>> {
  requireScope(actor, "people:read");
  const people = (await selectUsers(db).orderBy("id").execute()).map(presentPerson);
  return slicePage(
    people.sort((a, b) => a.name.localeCompare(b.name)),
    page,
  );
}

async function requirePerson(db: Db, id: string): Promise<Person> {
  const user = await findUser(db, { id });
  if (!user) throw notFound("person");
  return presentPerson(user);
}

async function requireAnAdmin(trx: Db): Promise<void> {
  if (!(await findFirstAdminId(trx)))
    throw new AppError("conflict", "This is the last admin; make someone else an admin first.");
}

/** Only its owner can narrow a personal server, so one whose owner leaves must not stay open. */
async function closePersonalServers(trx: Db, { actor }: Context, ownerId: string): Promise<void> {
  const sharing = JSON.stringify(defaultSharing.personal);
  const closed = await trx
    .updateTable("servers")
    .set({ sharing })
    .where((eb) => eb.and({ ownerId, kind: "personal" }))
    .where("sharing", "!=", sharing)
    .returning("id")
    .execute();
  for (const { id } of closed)
    await recordAudit(trx, actor, { action: "server.access", serverId: id, detail: { everyone: "nothing" } });
}

export async function editPerson(context: Context, id: string, change: PersonChange): Promise<Person> {
  requireScope(context.actor, "people:manage");
  return changeAccess(context, async (trx) => {
    const before = await requirePerson(trx, id);
    const { role = before.role, active = before.active } = change;
    if (role === before.role && active === before.active) return before;

    await trx
      .updateTable("users")
      .set({ role, deactivatedAt: active ? null : Date.now() })
      .where("id", "=", id)
      .execute();
    await requireAnAdmin(trx);
    if (!active) {
      await endAllAccess(trx, id);
      await closePersonalServers(trx, context, id);
    }
    // An invitation that they made as an admin would be their way back in.
    if (role !== "admin") await trx.deleteFrom("links").where("createdById", "=", id).execute();

    const detail = {
      person: before.email,
      role: role === before.role ? undefined : `${before.role} to ${role}`,
      account: active === before.active ? undefined : active ? "reactivated" : "deactivated",
    };
    await recordAudit(trx, context.actor, { action: "person.edit", detail });
    return { ...before, role, active };
  });
}

/** Ends their sign-ins and revokes their tokens. Anyone may do it to themselves. */
export async function signOutEverywhere(context: Context, id: string): Promise<void> {
  requireScope(context.actor, id === context.actor.id ? "account:edit" : "people:manage");
  await changeAccess(context, async (trx) => {
    const { email } = await requirePerson(trx, id);
    await endAllAccess(trx, id);
    await recordAudit(trx, context.actor, { action: "person.sign-out", detail: { person: email } });
  });
}

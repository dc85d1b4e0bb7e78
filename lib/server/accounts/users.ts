import type { Role } from "@/lib/contracts/roles";
import { recordAudit } from "../audit/record-audit";
import type { Db } from "../db/schema";
import { lapseGrants } from "../grants/store-grants";
import { newId } from "../ids";

const authDates = () => ({ createdAt: new Date().toISOString(), updatedAt: new Date().toISOString() });

export const selectUsers = (db: Db) =>
  db.selectFrom("users").select(["id", "name", "email", "role", "deactivatedAt"]);

export const findUser = (db: Db, by: { id: string } | { email: string }) =>
  selectUsers(db)
    .where((eb) => eb.and(by))
    .executeTakeFirst();

/** The longest-standing active admin. There is always one, from the first account on. */
export async function findFirstAdminId(db: Db): Promise<string | undefined> {
  const admins = selectUsers(db).where("role", "=", "admin").where("deactivatedAt", "is", null);
  return (await admins.orderBy("createdAt").limit(1).executeTakeFirst())?.id;
}

/** Also uses up their invitation, and any links for a first admin. */
export async function createUser(
  trx: Db,
  person: { name: string; email: string; role: Role },
  admittedBy: string,
) {
  const { name, email, role } = person;
  const id = newId();
  await trx
    .insertInto("users")
    .values({ id, name, email, role, emailVerified: 0, ...authDates() })
    .execute();
  await trx
    .deleteFrom("links")
    .where((eb) => eb.or({ email, purpose: "first-admin" }))
    .execute();
  // Only the first account finds a personal server without an owner.
  await trx
    .updateTable("servers")
    .set({ ownerId: id })
    .where("kind", "=", "personal")
    .where("ownerId", "is", null)
    .execute();
  await recordAudit(
    trx,
    { id, name },
    { action: "account.create", detail: { email, role, through: admittedBy } },
  );
  return id;
}

const passwordOf = (userId: string) => ({ userId, providerId: "credential" });

export function findPassword(db: Db, userId: string) {
  return db
    .selectFrom("accounts")
    .select("password")
    .where((eb) => eb.and(passwordOf(userId)))
    .executeTakeFirst();
}

export async function removePassword(trx: Db, userId: string): Promise<void> {
  await trx
    .deleteFrom("accounts")
    .where((eb) => eb.and(passwordOf(userId)))
    .execute();
}

/** With them goes any reset link, which is a sign-in in waiting. */
async function endSignIns(trx: Db, userId: string): Promise<void> {
  await trx.deleteFrom("signIns").where("userId", "=", userId).execute();
  await trx
    .deleteFrom("links")
    .where("email", "=", trx.selectFrom("users").select("email").where("id", "=", userId))
    .execute();
}

/** Whoever knew the old password is signed out. */
export async function setPassword(trx: Db, userId: string, passwordHash: string): Promise<void> {
  await removePassword(trx, userId);
  await trx
    .insertInto("accounts")
    .values({ id: newId(), ...passwordOf(userId), accountId: userId, password: passwordHash, ...authDates() })
    .execute();
  await endSignIns(trx, userId);
}

/** What whoever held the account could have left for themselves: sign-ins, tokens, invitations, grants and devices. */
export async function endAllAccess(trx: Db, userId: string): Promise<void> {
  await endSignIns(trx, userId);
  await trx.deleteFrom("tokens").where("userId", "=", userId).execute();
  await trx.deleteFrom("links").where("createdById", "=", userId).execute();
  await lapseGrants(trx, { authorId: userId });
  await trx
    .deleteFrom("channels")
    .where((eb) => eb.and({ ownerId: userId, kind: "push" }))
    .execute();
}

import type { Role } from "@/lib/contracts/roles";
import { recordAudit } from "../audit/record-audit";
import type { Db } from "../db/schema";
import { newId } from "../ids";

const authDates = () => ({ createdAt: new Date().toISOString(), updatedAt: new Date().toISOString() });

export const selectUsers = (db: Db) =>
  db.selectFrom("users").select(["id", "name", "email", "role", "deactivatedAt"]);

export const findUser = (db: Db, by: { id: string } | { email: string }) =>
  selectUsers(db)
    .where((eb) => eb.and(by))
    .executeTakeFirst();

export async function findFirstUserId(db: Db): Promise<string | undefined> {
  return (await selectUsers(db).orderBy("createdAt").limit(1).executeTakeFirst())?.id;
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

export function findPassword(db: Db, userId: string) {
  return db
    .selectFrom("accounts")
    .select("password")
    .where((eb) => eb.and({ userId, providerId: "credential" }))
    .executeTakeFirst();
}

/** Whoever knew the old password is signed out. */
export async function setPassword(trx: Db, userId: string, passwordHash: string): Promise<void> {
  const account = { userId, providerId: "credential" };
  await trx
    .deleteFrom("accounts")
    .where((eb) => eb.and(account))
    .execute();
  await trx
    .insertInto("accounts")
    .values({ id: newId(), ...account, accountId: userId, password: passwordHash, ...authDates() })
    .execute();
  await trx.deleteFrom("signIns").where("userId", "=", userId).execute();
}

export async function endAllAccess(trx: Db, userId: string): Promise<void> {
  await trx.deleteFrom("signIns").where("userId", "=", userId).execute();
  await trx.deleteFrom("tokens").where("userId", "=", userId).execute();
}

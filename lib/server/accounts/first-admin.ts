import type { Join } from "@/lib/contracts/accounts";
import { dayMs } from "@/lib/contracts/days";
import { AppError } from "@/lib/contracts/errors";
import { recordAudit } from "../audit/record-audit";
import { write } from "../db/helpers";
import type { Db } from "../db/schema";
import { digest, newId, newSecret } from "../ids";
import type { Runtime } from "../runtime";

const hashOf = (token: string) => digest(token, 43);

export async function findFirstUserId(db: Db): Promise<string | undefined> {
  return (await db.selectFrom("users").select("id").orderBy("createdAt").limit(1).executeTakeFirst())?.id;
}

/** A link that makes its first user an admin, or undefined once anyone has an account. */
export async function createFirstAdminLink({ db, settings }: Runtime): Promise<string | undefined> {
  if (await findFirstUserId(db)) return undefined;
  const token = newSecret();
  await db
    .insertInto("invites")
    .values({ tokenHash: hashOf(token), role: "admin", expiresAt: Date.now() + dayMs })
    .execute();
  return `${settings.url}/join?token=${token}`;
}

export function findInvite(db: Db, token: string) {
  return db
    .selectFrom("invites")
    .select("role")
    .where("tokenHash", "=", hashOf(token))
    .where("expiresAt", ">", Date.now())
    .executeTakeFirst();
}

async function requireInvite(db: Db, token: string) {
  const invite = await findInvite(db, token);
  if (!invite) throw new AppError("forbidden", "This link has been used or has expired.");
  return invite;
}

export async function join(runtime: Runtime, { token, name, email, password }: Join): Promise<void> {
  // Once before hashing too, which is slow on purpose.
  await requireInvite(runtime.db, token);
  const passwordHash = await (await runtime.auth.$context).password.hash(password);

  await write(runtime, async (trx) => {
    const { role } = await requireInvite(trx, token);
    // Each start has printed a link of its own.
    await trx.deleteFrom("invites").execute();
    const id = newId();
    const dates = { createdAt: new Date().toISOString(), updatedAt: new Date().toISOString() };
    await trx
      .insertInto("users")
      .values({ id, name, email, emailVerified: 0, role, ...dates })
      .execute();
    await trx
      .insertInto("accounts")
      .values({
        id: newId(),
        userId: id,
        accountId: id,
        providerId: "credential",
        password: passwordHash,
        ...dates,
      })
      .execute();
    await trx
      .updateTable("servers")
      .set({ ownerId: id })
      .where("kind", "=", "personal")
      .where("ownerId", "is", null)
      .execute();
    await recordAudit(trx, { id, name }, { action: "account.create", detail: { email, role } });
  });
}

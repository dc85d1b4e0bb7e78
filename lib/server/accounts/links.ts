import { dayMs } from "@/lib/contracts/days";
import { AppError } from "@/lib/contracts/errors";
import { commandLine, recordAudit } from "../audit/record-audit";
import { write } from "../db/helpers";
import type { Db, LinkRow } from "../db/schema";
import { hashSecret, newId, newSecret } from "../ids";
import type { Runtime, Settings } from "../runtime";
import { findFirstAdminId, findUser } from "./users";

const lifetimes: Record<LinkRow["purpose"], number> = {
  "first-admin": dayMs,
  invite: 7 * dayMs,
  reset: dayMs / 24,
};

type NewLink = Pick<LinkRow, "purpose" | "email" | "role" | "createdById">;

/** A link that works once. It replaces any earlier one for that address, and only its hash is stored. */
export async function createLink(trx: Db, { url }: Settings, link: NewLink) {
  const token = newSecret();
  const row = { id: newId(), expiresAt: Date.now() + lifetimes[link.purpose] };
  if (link.email) await trx.deleteFrom("links").where("email", "=", link.email).execute();
  await trx
    .insertInto("links")
    .values({ ...link, ...row, tokenHash: hashSecret(token) })
    .execute();
  return { ...row, url: `${url}/join?token=${token}` };
}

export const selectOpenLinks = (db: Db) =>
  db.selectFrom("links").selectAll().where("expiresAt", ">", Date.now());

export function findLink(db: Db, token: string): Promise<LinkRow | undefined> {
  return selectOpenLinks(db).where("tokenHash", "=", hashSecret(token)).executeTakeFirst();
}

/** Undefined once anyone has an account. */
export function createFirstAdminLink(runtime: Runtime): Promise<string | undefined> {
  return write(runtime, async (trx) => {
    if (await findFirstAdminId(trx)) return undefined;
    return (
      await createLink(trx, runtime.settings, {
        purpose: "first-admin",
        email: "",
        role: "admin",
        createdById: commandLine.id,
      })
    ).url;
  });
}

/** For the command line only. An admin who could do this in the app could enter anyone's personal server. */
export function createResetLink(runtime: Runtime, email: string): Promise<string> {
  return write(runtime, async (trx) => {
    const user = await findUser(trx, { email });
    if (!user) throw new AppError("not_found", `Nobody here has the address ${email}.`);
    if (user.deactivatedAt !== null)
      throw new AppError("conflict", `${email} is deactivated; an admin must reactivate them first.`);
    await recordAudit(trx, commandLine, { action: "account.reset-link", detail: { email } });
    return (
      await createLink(trx, runtime.settings, {
        purpose: "reset",
        email,
        role: user.role,
        createdById: commandLine.id,
      })
    ).url;
  });
}

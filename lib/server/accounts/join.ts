import type { Join } from "@/lib/contracts/accounts";
import { AppError } from "@/lib/contracts/errors";
import { changeAccess } from "../access/change-access";
import { recordAudit } from "../audit/record-audit";
import type { Db, LinkRow } from "../db/schema";
import type { Runtime } from "../runtime";
import { findLink } from "./links";
import { createUser, endAllAccess, findUser, setPassword } from "./users";

const expired = () => new AppError("forbidden", "This link has been used or has expired.");

async function requireLink(db: Db, token: string): Promise<LinkRow> {
  const link = await findLink(db, token);
  if (!link) throw expired();
  return link;
}

async function recoverAccount(trx: Db, { email }: LinkRow): Promise<string> {
  const user = await findUser(trx, { email });
  if (!user) throw expired();
  await endAllAccess(trx, user.id);
  await recordAudit(trx, user, { action: "account.password", detail: { with: "a reset link" } });
  return user.id;
}

async function createAccount(
  trx: Db,
  { purpose, role }: LinkRow,
  { name, email }: Pick<Join, "name" | "email">,
) {
  if (!name || !email) throw new AppError("bad_request", `${name ? "email" : "name"} is missing.`);
  return createUser(trx, { name, email, role }, purpose === "invite" ? "an invitation" : "the first link");
}

/** Uses a one-time link to create an account or to reset its password. Returns the account's address. */
export async function join(runtime: Runtime, input: Join): Promise<string> {
  // Checked before hashing too, which is slow on purpose.
  const email = (await requireLink(runtime.db, input.token)).email || input.email;
  const passwordHash = await (await runtime.auth.$context).password.hash(input.password);

  await changeAccess(runtime, async (trx) => {
    const link = await requireLink(trx, input.token);
    const userId =
      link.purpose === "reset"
        ? await recoverAccount(trx, link)
        : await createAccount(trx, link, { name: input.name, email });
    await setPassword(trx, userId, passwordHash);
  });
  runtime.attempts.forgive(email as string);
  return email as string;
}

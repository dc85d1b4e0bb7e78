import { AppError } from "@/lib/contracts/errors";
import type { Audience } from "@/lib/contracts/shares";
import { recordAudit } from "../audit/record-audit";
import { isAmong, write } from "../db/helpers";
import { type Db, flag } from "../db/schema";
import type { Context } from "../runtime";
import { requireOwnShare, selectActivePeople } from "./share-access";

/** Tells open tabs once the change is stored. */
export async function changeShares<Result>(
  context: Context,
  change: (trx: Db) => Promise<Result>,
): Promise<Result> {
  const result = await write(context, change);
  context.bus.publish({ type: "shares" });
  return result;
}

/** By id or by email address. */
export async function requirePeople(db: Db, names: string[]) {
  const people = await selectActivePeople(db).execute();
  const found = names.map((name) => {
    const person = people.find(({ id, email }) => id === name || email === name.toLowerCase());
    if (!person) throw new AppError("invalid", `${name} has no account here.`);
    return person;
  });
  return [...new Set(found)];
}

export async function addReaders(trx: Db, shareId: string, people: { id: string }[]): Promise<void> {
  for (const { id: userId } of people)
    await trx
      .insertInto("shareReaders")
      .values({ shareId, userId })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
}

/** Returns it in words, for the audit log. */
export async function storeAudience(trx: Db, shareId: string, audience: Audience): Promise<string> {
  await trx
    .updateTable("shares")
    .set({ everyone: flag(audience === "team") })
    .where("id", "=", shareId)
    .execute();
  await trx.deleteFrom("shareReaders").where("shareId", "=", shareId).execute();
  if (audience === "team") return "the team";
  const people = await requirePeople(trx, audience);
  await addReaders(trx, shareId, people);
  // Nobody can be waited for who can no longer read it.
  await trx
    .deleteFrom("reviewers")
    .where((eb) => eb.and({ shareId, state: "requested" as const }))
    .where((eb) =>
      eb.not(
        isAmong(
          "userId",
          people.map(({ id }) => id),
        ),
      ),
    )
    .execute();
  return people.map(({ email }) => email).join(", ") || "nobody else";
}

export async function setAudience(context: Context, id: string, audience: Audience): Promise<void> {
  await requireOwnShare(context, id);
  await changeShares(context, async (trx) => {
    const detail = { share: id, audience: await storeAudience(trx, id, audience) };
    await recordAudit(trx, context.actor, { action: "share.audience", detail });
  });
}

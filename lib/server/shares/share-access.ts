import { sql } from "kysely";
import { AppError } from "@/lib/contracts/errors";
import type { Actor } from "@/lib/contracts/roles";
import { hasScope } from "@/lib/contracts/roles";
import { requireScope } from "../access/require-scope";
import { notFound } from "../access/server-access";
import { selectUsers } from "../accounts/users";
import type { Db } from "../db/schema";
import type { ShareRow } from "../db/share-schema";
import type { Context } from "../runtime";

/** The one decision on who reads a share. Being an admin opens none. */
export const isReadableBy = ({ id }: Actor) =>
  sql<boolean>`(shares."ownerId" = ${id} or (shares."isDraft" = 0 and (shares.everyone = 1
    or exists (select 1 from "shareReaders" where "shareId" = shares.id and "userId" = ${id}))))`;

export const findReadableShare = (db: Db, actor: Actor, id: string) =>
  db.selectFrom("shares").selectAll().where("id", "=", id).where(isReadableBy(actor)).executeTakeFirst();

export async function requireShare({ db, actor }: Context, id: string): Promise<ShareRow> {
  const share = await findReadableShare(db, actor, id);
  if (!share) throw notFound("share");
  return share;
}

export async function requirePublished(context: Context, id: string): Promise<ShareRow> {
  const share = await requireShare(context, id);
  if (share.isDraft) throw new AppError("invalid", "This is a preview; publish it first.");
  return share;
}

function requireOwner(actor: Actor, share: ShareRow): ShareRow {
  if (share.ownerId !== actor.id)
    throw new AppError("forbidden", `Only ${share.ownerName}, who shared it, can do that.`);
  return share;
}

export const selectActivePeople = (db: Db) => selectUsers(db).where("deactivatedAt", "is", null);

export function listReaders(db: Db, { id, ownerId, everyone }: ShareRow) {
  const named = db.selectFrom("shareReaders").select("userId").where("shareId", "=", id);
  return selectActivePeople(db)
    .$if(!everyone, (people) => people.where((eb) => eb("id", "=", ownerId).or("id", "in", named)))
    .orderBy("name")
    .execute();
}

export async function requireOwnShare(context: Context, id: string): Promise<ShareRow> {
  requireScope(context.actor, "shares:create");
  return requireOwner(context.actor, await requirePublished(context, id));
}

export async function requireRevocable({ db, actor }: Context, id: string): Promise<ShareRow> {
  requireScope(actor, "shares:comment");
  const share = await db.selectFrom("shares").selectAll().where("id", "=", id).executeTakeFirst();
  if (share && !share.isDraft && hasScope(actor, "shares:manage")) return share;
  const readable = await findReadableShare(db, actor, id);
  if (!readable) throw notFound("share");
  return requireOwner(actor, readable);
}

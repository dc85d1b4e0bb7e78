import { sql } from "kysely";
import type { GrantTerms } from "@/lib/contracts/grants";
import { type Author, recordAudit } from "../audit/record-audit";
import { isAmong } from "../db/helpers";
import type { Db, GrantRow, RequestRow } from "../db/schema";
import { newId } from "../ids";
import type { Claim } from "../opencode/adapter";
import { directoryKey } from "../paths";
import { findCover, type Offer, type Reach } from "./reach";

export const isStanding = () => sql<boolean>`(ending is null and "expiresAt" > ${Date.now()})`;

/** Where a request was asked, as far as grants care. */
export interface Asking extends Pick<RequestRow, "serverId" | "action"> {
  rootId: string;
  claim: Claim;
}

export type ReachingGrant = Reach & Pick<GrantRow, "serverId" | "action" | "checkout" | "rootId">;

export function coverOf<Grant extends ReachingGrant>(grants: Grant[], asking: Asking): Grant[] {
  const checkout = directoryKey(asking.claim.checkout);
  const inScope = grants.filter(
    (grant) =>
      grant.serverId === asking.serverId &&
      grant.action === asking.action &&
      (grant.rootId ?? asking.rootId) === asking.rootId &&
      directoryKey(grant.checkout) === checkout,
  );
  return findCover(inScope, asking.claim);
}

export async function listStandingGrants(db: Db, serverId: string) {
  const rows = await db
    .selectFrom("grants")
    .selectAll()
    .where("serverId", "=", serverId)
    .where(isStanding())
    .orderBy("createdAt")
    .execute();
  return rows.map((row) => ({ ...row, kind: row.reach, steps: JSON.parse(row.steps) as string[] }));
}

export type StandingGrant = Awaited<ReturnType<typeof listStandingGrants>>[number];

export function grantsFrom(
  offer: Offer,
  { serverId, action, rootId, claim }: Asking,
  scope: GrantTerms["scope"],
) {
  const place = { serverId, action, checkout: claim.checkout, rootId: scope === "session" ? rootId : null };
  return offer.reaches.map((reach) => ({ ...reach, ...place }));
}

export type NewGrant = ReturnType<typeof grantsFrom>[number] & Pick<GrantTerms, "hours">;

export async function createGrant(
  trx: Db,
  author: Author,
  { kind, steps, hours, ...grant }: NewGrant,
): Promise<void> {
  const id = newId();
  const createdAt = Date.now();
  await trx
    .insertInto("grants")
    .values({
      id,
      ...grant,
      reach: kind,
      steps: JSON.stringify(steps),
      authorId: author.id,
      authorName: author.name,
      createdAt,
      expiresAt: createdAt + Math.round(hours * 3_600_000),
      uses: 0,
    })
    .execute();
  const detail = {
    grantId: id,
    reach: kind,
    scope: grant.rootId ? "session" : "checkout",
    hours: `${hours}`,
  };
  await recordAudit(trx, author, { action: "grant.create", serverId: grant.serverId, detail });
}

/** Says whether all of them still stood. */
export async function countUse(trx: Db, ids: string[]): Promise<boolean> {
  const used = await trx
    .updateTable("grants")
    .set((eb) => ({ uses: eb("uses", "+", 1), lastUsedAt: Date.now() }))
    .where(isAmong("id", ids))
    .where(isStanding())
    .returning("id")
    .execute();
  return used.length === ids.length;
}

export async function lapseGrants(
  trx: Db,
  of: Partial<Pick<GrantRow, "authorId" | "serverId">>,
): Promise<void> {
  await trx
    .updateTable("grants")
    .set({ ending: "lapsed" })
    .where((eb) => eb.and(of))
    .where(isStanding())
    .execute();
}

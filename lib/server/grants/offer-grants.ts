import { AppError } from "@/lib/contracts/errors";
import { type GrantTerms, grantTermsSchema, type Offers } from "@/lib/contracts/grants";
import { remoteOf } from "../archive/store-requests";
import type { Db, RequestRow } from "../db/schema";
import { listAskings } from "./askings";
import { listOffers, type Offer } from "./reach";
import { coverOf, grantsFrom, listStandingGrants, type NewGrant } from "./store-grants";

const noGrant = () => new AppError("invalid", "No grant can cover this request; allow it once instead.");

/** The grants that "always" makes on these terms. */
export async function planGrants(
  db: Db,
  request: RequestRow,
  terms: Partial<GrantTerms>,
): Promise<NewGrant[]> {
  const { scope, reach, hours } = grantTermsSchema.parse(terms);
  const [{ asking } = {}] = await listAskings(db, request.serverId, { id: request.id });
  if (!asking) throw noGrant();
  const offers = listOffers(remoteOf(request));
  const offer = offers.find(({ kind }) => kind === (reach ?? kind));
  if (!offer) {
    const kinds = offers.map(({ kind }) => kind).join(" or ");
    throw new AppError("invalid", `A grant for this request can only have the reach ${kinds}.`);
  }
  return grantsFrom(offer, asking, scope).map((grant) => ({ ...grant, hours }));
}

/** What each choice would reach, to be shown before the click. */
export async function describeOffers(db: Db, request: RequestRow): Promise<Offers> {
  const waiting = await listAskings(db, request.serverId);
  const asking = waiting.find((each) => each.request.id === request.id)?.asking;
  if (!asking) throw noGrant();
  const others = waiting.flatMap((each) => (each.asking !== asking && each.asking) || []);
  const standing = await listStandingGrants(db, request.serverId);

  const countOthers = (offer: Offer, scope: GrantTerms["scope"]) => {
    const grants = [...standing, ...grantsFrom(offer, asking, scope)];
    return others.filter((other) => coverOf(grants, other).length > 0).length;
  };
  return {
    checkout: asking.claim.checkout,
    offers: listOffers(remoteOf(request)).map((offer) => ({
      reach: offer.kind,
      patterns: offer.reaches.map(({ pattern }) => pattern),
      alsoAllows: { session: countOthers(offer, "session"), checkout: countOthers(offer, "checkout") },
    })),
  };
}

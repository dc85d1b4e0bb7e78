import { AppError } from "@/lib/contracts/errors";
import { verdictLabels } from "@/lib/contracts/review-terms";
import type { Reviewer, Verdict } from "@/lib/contracts/shares";
import { recordAudit } from "../audit/record-audit";
import { fromInsert, isAmong } from "../db/helpers";
import type { Db } from "../db/schema";
import type { ShareRow } from "../db/share-schema";
import { newId } from "../ids";
import type { Context } from "../runtime";
import { addReaders, requirePeople } from "./audience";
import { requireCommentable, storeComment } from "./comments";
import { listReaders, requireOwnShare } from "./share-access";
import { changeAndTell } from "./tell-people";

async function setState(
  trx: Db,
  { id: shareId, revision }: ShareRow,
  { id: userId, name }: { id: string; name: string },
  state: Reviewer["state"],
): Promise<void> {
  await trx
    .insertInto("reviewers")
    .values({ shareId, userId, name, state, revision })
    .onConflict((conflict) =>
      conflict.columns(["shareId", "userId"]).doUpdateSet(fromInsert(["name", "state", "revision"])),
    )
    .execute();
}

const ownShare = () => new AppError("invalid", "Nobody reviews their own share.");

export async function askForReview(context: Context, shareId: string, names: string[]): Promise<void> {
  const share = await requireOwnShare(context, shareId);
  await changeAndTell(context, share, async (trx) => {
    const people = await requirePeople(trx, names);
    if (people.some(({ id }) => id === share.ownerId)) throw ownShare();
    const readers = await listReaders(trx, share);
    const newcomers = people.filter(({ id }) => !readers.some((reader) => reader.id === id));
    await addReaders(trx, shareId, newcomers);
    if (newcomers.length > 0)
      await recordAudit(trx, context.actor, {
        action: "share.audience",
        detail: { share: shareId, added: newcomers.map(({ email }) => email).join(", ") },
      });
    for (const person of people) await setState(trx, share, person, "requested");
    return { topic: "review.requested", deed: "asks for a review", people: people.map(({ id }) => id) };
  });
}

/** After an update, those who wanted changes are asked to look at them. */
export function askAgain(context: Context, share: ShareRow): Promise<void> {
  return changeAndTell(context, share, async (trx) => {
    const readers = (await listReaders(trx, share)).map(({ id }) => id);
    const asked = await trx
      .updateTable("reviewers")
      .set({ state: "requested" })
      .where((eb) => eb.and({ shareId: share.id, state: "changes-requested" as const }))
      .where(isAmong("userId", readers))
      .returning("userId")
      .execute();
    return asked.length > 0
      ? {
          topic: "review.requested",
          deed: "asks for another review",
          people: asked.map(({ userId }) => userId),
        }
      : undefined;
  });
}

export async function giveVerdict(
  context: Context,
  shareId: string,
  { verdict, body, revision }: Verdict,
): Promise<void> {
  const share = await requireCommentable(context, shareId);
  if (share.ownerId === context.actor.id) throw ownShare();
  if (revision !== undefined && revision !== share.revision)
    throw new AppError("conflict", "The share has been updated since you began; look at what is new first.");
  await changeAndTell(context, share, async (trx) => {
    await setState(trx, share, context.actor, verdict);
    return {
      topic: "review.given",
      deed: verdictLabels[verdict].toLowerCase(),
      ...(await storeComment(context, trx, share, newId(), { body, verdict })),
    };
  });
}

import { AppError } from "@/lib/contracts/errors";
import type { Audience, NewShare, ShareLink, UploadQuery } from "@/lib/contracts/shares";
import { requireScope } from "../access/require-scope";
import { recordAudit } from "../audit/record-audit";
import type { Db } from "../db/schema";
import type { ShareRow } from "../db/share-schema";
import { createProjectNamer } from "../projects/list-projects";
import type { Context } from "../runtime";
import { requireSessionToAct } from "../sessions/read-sessions";
import { changeShares, requirePeople, storeAudience } from "./audience";
import { copyFile, copySession, copyShare, snapshotOf } from "./copy-transcript";
import { changedMeanwhile, createDraft, requireDraft, toRedactions } from "./drafts";
import { createTextMask, type Redactions } from "./redact";
import { askAgain } from "./reviews";
import { requireOwnShare, requirePublished, requireRevocable, requireShare } from "./share-access";
import { redactionsOf } from "./store-share";

export const linkTo = ({ settings }: Context, id: string): ShareLink => ({
  id,
  url: `${settings.url}/reviews/${id}`,
});

async function readSession(context: Context, sessionId: string) {
  const session = await requireSessionToAct(context, sessionId);
  const source = await copySession(context, session);
  const project = (await createProjectNamer(context))(session.projectId);
  return {
    source,
    origin: { sessionId, project, sourceUpdatedAt: source.root.messages.at(-1)?.createdAt ?? 0 },
  };
}

/** The share keeps its id, its audience and its comments, and takes over all else from the preview. */
async function replaceContent({ vault }: Context, trx: Db, id: string, draft: ShareRow): Promise<void> {
  const { revision: before } = await trx
    .selectFrom("shares")
    .select("revision")
    .where("id", "=", id)
    .executeTakeFirstOrThrow();
  const { title, project, sealedEdits, sourceUpdatedAt } = draft;
  const revision = before + 1;
  const snapshot = JSON.stringify({ ...snapshotOf(draft), revision });
  await trx
    .updateTable("shares")
    .set({ title, project, sealedEdits, sourceUpdatedAt, revision, snapshot, updatedAt: Date.now() })
    .where("id", "=", id)
    .execute();
  await trx.deleteFrom("shareMessages").where("shareId", "=", id).execute();
  await trx.updateTable("shareMessages").set({ shareId: id }).where("shareId", "=", draft.id).execute();
  // Any other preview would bring back what this one masks.
  await trx.deleteFrom("shares").where("replaces", "=", id).execute();

  // A comment may quote the very text that is now masked.
  const { apply } = createTextMask(redactionsOf(vault, draft).masks);
  for (const comment of await trx
    .selectFrom("comments")
    .select(["id", "body", "anchor"])
    .where("shareId", "=", id)
    .execute()) {
    const anchor =
      comment.anchor &&
      JSON.stringify(JSON.parse(comment.anchor), (key, value) => (key === "path" ? apply(value) : value));
    await trx
      .updateTable("comments")
      .set({ body: apply(comment.body), anchor })
      .where("id", "=", comment.id)
      .execute();
  }
}

export async function publishDraft(
  context: Context,
  id: string,
  { revision, audience = "team" }: { revision: number; audience?: Audience },
): Promise<ShareLink> {
  const draft = await requireDraft(context, id);
  const { replaces, sessionId } = draft;
  const original = replaces ? await requirePublished(context, replaces) : undefined;
  const hasNewContent = draft.sourceUpdatedAt !== original?.sourceUpdatedAt;
  // The right may have been lost since the preview was made. Masking more needs none.
  const session = sessionId && hasNewContent ? await requireSessionToAct(context, sessionId) : undefined;
  if (snapshotOf(draft).messageCount === 0) throw new AppError("invalid", "Nothing is left to share.");

  await changeShares(context, async (trx) => {
    const current = await trx
      .selectFrom("shares")
      .select("id")
      .where((eb) => eb.and({ id, revision, isDraft: draft.isDraft }))
      .executeTakeFirst();
    if (!current || revision !== draft.revision) throw changedMeanwhile();
    const serverId = session?.serverId;
    if (replaces) {
      await replaceContent(context, trx, replaces, draft);
      return recordAudit(trx, context.actor, {
        action: "share.update",
        serverId,
        detail: { share: replaces },
      });
    }
    await trx.deleteFrom("shareSources").where("shareId", "=", id).execute();
    await trx
      .updateTable("shares")
      .set({ isDraft: 0, createdAt: Date.now(), updatedAt: Date.now() })
      .where("id", "=", id)
      .execute();
    const detail = {
      share: id,
      session: session?.opencodeId,
      audience: await storeAudience(trx, id, audience),
    };
    await recordAudit(trx, context.actor, { action: "share.create", serverId, detail });
  });
  if (replaces && hasNewContent) await askAgain(context, await requireShare(context, replaces));
  return linkTo(context, replaces ?? id);
}

async function finish(
  context: Context,
  draft: ShareRow,
  staysDraft: boolean,
  audience?: Audience,
): Promise<ShareLink> {
  if (staysDraft) return linkTo(context, draft.id);
  return publishDraft(context, draft.id, { revision: draft.revision, audience }).catch(async (error) => {
    await context.db.deleteFrom("shares").where("id", "=", draft.id).where("isDraft", "=", 1).execute();
    throw error;
  });
}

export async function createShare(
  context: Context,
  { sessionId, audience, draft, ...edits }: NewShare,
): Promise<ShareLink> {
  requireScope(context.actor, "shares:create");
  const { source, origin } = await readSession(context, sessionId);
  const redactions = toRedactions(source, { ...edits, hidden: [], dropped: [] });
  return finish(
    context,
    await createDraft(context, source, redactions, { ...origin, replaces: null }),
    draft,
    audience,
  );
}

const throughLatest = ({ vault }: Context, share: ShareRow): Redactions => ({
  ...redactionsOf(vault, share),
  toAt: undefined,
});

export async function updateShare(
  context: Context,
  id: string,
  { latest, draft }: { latest: boolean; draft: boolean },
): Promise<ShareLink> {
  const share = await requireOwnShare(context, id);
  const { sessionId, project, sourceUpdatedAt } = share;
  if (!latest) {
    const origin = { sessionId, project, sourceUpdatedAt, replaces: id };
    return finish(
      context,
      await createDraft(
        context,
        await copyShare(context.db, share),
        redactionsOf(context.vault, share),
        origin,
      ),
      draft,
    );
  }
  if (!sessionId) throw new AppError("invalid", "This came from a file; upload a newer one to update it.");
  const { source, origin } = await readSession(context, sessionId);
  return finish(
    context,
    await createDraft(context, source, throughLatest(context, share), { ...origin, replaces: id }),
    draft,
  );
}

/** A file never enters the archive or the ledger. */
export async function uploadShare(
  context: Context,
  bytes: Uint8Array,
  { draft, to, update }: UploadQuery,
): Promise<ShareLink> {
  requireScope(context.actor, "shares:create");
  const share = update ? await requireOwnShare(context, update) : undefined;
  if (share?.sessionId)
    throw new AppError("invalid", "That share follows a session, so a file cannot replace it.");
  const people = to
    ? await requirePeople(
        context.db,
        to.split(",").map((each) => each.trim()),
      )
    : undefined;
  const source = copyFile(context.masker, bytes);
  const origin = {
    sessionId: null,
    project: null,
    sourceUpdatedAt: source.root.messages.at(-1)?.createdAt ?? 0,
    replaces: share?.id ?? null,
  };
  const redactions = share ? throughLatest(context, share) : { masks: [], hidden: [], dropped: [] };
  return finish(
    context,
    await createDraft(context, source, redactions, origin),
    draft,
    people?.map(({ id }) => id),
  );
}

/** It needs neither the session nor its server. */
export async function revokeShare(context: Context, id: string): Promise<void> {
  const share = await requireRevocable(context, id);
  await changeShares(context, async (trx) => {
    await trx
      .deleteFrom("shares")
      .where((eb) => eb.or({ id, replaces: id }))
      .execute();
    if (!share.isDraft)
      await recordAudit(trx, context.actor, {
        action: "share.revoke",
        detail: { share: id, owner: share.ownerName },
      });
  });
}

import { isDeepStrictEqual } from "node:util";
import { AppError } from "@/lib/contracts/errors";
import type { Audience, NewShare, ShareLink, UploadQuery } from "@/lib/contracts/shares";
import { requireScope } from "../access/require-scope";
import { recordAudit } from "../audit/record-audit";
import type { Db } from "../db/schema";
import type { ShareRow } from "../db/share-schema";
import type { TranscriptCopy } from "../opencode/transcript-copy";
import { createProjectNamer } from "../projects/list-projects";
import type { Context } from "../runtime";
import { addDocs, type Doc } from "../search/store-index";
import { indexMessage } from "../search/texts";
import { toIndexed } from "../search/tokens";
import { requireSessionToAct } from "../sessions/read-sessions";
import { changeShares, requirePeople, storeAudience } from "./audience";
import { copyFile, copySession, copyShare, snapshotOf } from "./copy-transcript";
import { changedMeanwhile, createDraft, requireDraft, toRedactions } from "./drafts";
import { createTextMask, type Redactions, withEarlier } from "./redact";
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
    origin: { sessionId, project, sourceId: source.root.id },
  };
}

/** The share keeps its id, its audience and its comments, and takes over all else from the preview. */
async function replaceContent({ vault }: Context, trx: Db, id: string, draft: ShareRow): Promise<void> {
  const before = await trx
    .selectFrom("shares")
    .select(["revision", "sourceUpdatedAt"])
    .where("id", "=", id)
    .executeTakeFirstOrThrow();
  const { title, project } = draft;
  const own = redactionsOf(vault, draft);
  const redactions = withEarlier(own);
  const sealedEdits = vault.seal(JSON.stringify(redactions));
  const { sourceUpdatedAt } = own.earlier && own.toAt === undefined ? before : draft;
  const revision = before.revision + 1;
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
  const { apply } = createTextMask(redactions.masks);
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

function docsOf(shareId: string, { root, subagents }: TranscriptCopy): Doc[] {
  const common = { sessionId: null, shareId, payer: "" };
  const messages = [root, ...subagents]
    .flatMap((session) => session.messages)
    .flatMap((message) => {
      const indexed = indexMessage(message, shareId);
      return indexed ? { ...common, messageId: message.id, at: message.createdAt, indexed } : [];
    });
  return [{ ...common, messageId: null, at: Date.now(), indexed: toIndexed([root.title], []) }, ...messages];
}

export async function publishDraft(
  context: Context,
  id: string,
  { revision, audience = "team" }: { revision: number; audience?: Audience },
): Promise<ShareLink> {
  const draft = await requireDraft(context, id);
  const { replaces, sessionId } = draft;
  const original = replaces ? await requirePublished(context, replaces) : undefined;
  const onlyMasksMore = redactionsOf(context.vault, draft).earlier !== undefined;
  // The right may have been lost since the preview was made. Masking more needs none.
  const session = sessionId && !onlyMasksMore ? await requireSessionToAct(context, sessionId) : undefined;
  if (snapshotOf(draft).messageCount === 0) throw new AppError("invalid", "Nothing is left to share.");

  const copy = await copyShare(context.db, draft);
  const hasNewContent =
    original && !onlyMasksMore && !isDeepStrictEqual(copy, await copyShare(context.db, original));
  const docs = docsOf(replaces ?? id, copy);
  await changeShares(context, async (trx) => {
    const current = await trx
      .selectFrom("shares")
      .select("id")
      .where((eb) => eb.and({ id, revision, isDraft: draft.isDraft }))
      .executeTakeFirst();
    if (!current || revision !== draft.revision) throw changedMeanwhile();
    await trx
      .deleteFrom("searchDocs")
      .where("shareId", "=", replaces ?? id)
      .execute();
    await addDocs(trx, context.engine, docs);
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

const noRedactions: Redactions = { masks: [], hidden: [], dropped: [] };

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
  const { sessionId, project, sourceId } = share;
  if (!latest) {
    const origin = { sessionId, project, sourceId, replaces: id };
    return finish(
      context,
      await createDraft(
        context,
        await copyShare(context.db, share),
        { ...noRedactions, earlier: redactionsOf(context.vault, share) },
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
  // What was dropped or hidden is known by its ids, and would come back.
  if (share && share.sourceId !== source.root.id)
    throw new AppError(
      "invalid",
      "This file holds another session than the share does. Use opencode's own export of the same one.",
    );
  const origin = {
    sessionId: null,
    project: null,
    sourceId: source.root.id,
    replaces: share?.id ?? null,
  };
  const redactions = share ? throughLatest(context, share) : noRedactions;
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

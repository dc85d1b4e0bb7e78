import { AppError } from "@/lib/contracts/errors";
import type { Page, PageQuery } from "@/lib/contracts/paging";
import { composeFeedback, splitMentions } from "@/lib/contracts/review-terms";
import type { Anchor, Feedback, NewComment, Thread } from "@/lib/contracts/shares";
import { requireScope } from "../access/require-scope";
import { notFound } from "../access/server-access";
import { isAmong, slicePage } from "../db/helpers";
import type { Db } from "../db/schema";
import type { CommentRow, ShareRow } from "../db/share-schema";
import { newId } from "../ids";
import type { Context } from "../runtime";
import { requireSessionToAct } from "../sessions/read-sessions";
import { promptSession } from "../steering/send-prompt";
import { changeShares } from "./audience";
import { createSubjectFinder } from "./comment-subjects";
import { listReaders, requirePublished, requireShare } from "./share-access";
import { changeAndTell } from "./tell-people";

const maxComments = 2000;
const maxThreads = 500;

const selectComments = (db: Db, shareId: string) => db.selectFrom("comments").where("shareId", "=", shareId);

async function readThreads(db: Db, share: ShareRow): Promise<Thread[]> {
  const rows = await selectComments(db, share.id).selectAll().orderBy("at").orderBy("id").execute();
  const firsts = rows
    .filter(({ id, threadId }) => id === threadId)
    .map((row) => ({ ...row, anchor: JSON.parse(row.anchor ?? "null") as Anchor | null }));
  const subjectOf = await createSubjectFinder(
    db,
    share,
    firsts.flatMap(({ anchor }) => anchor ?? []),
  );
  return firsts.map(({ id, anchor, verdict, resolvedBy, sentAt }) => ({
    ...{ id, anchor, verdict, resolvedBy, sentAt },
    subject: anchor && subjectOf(anchor),
    comments: rows
      .filter(({ threadId }) => threadId === id)
      .map((row) => ({
        id: row.id,
        author: { id: row.authorId, name: row.authorName },
        body: row.body,
        at: row.at,
      })),
  }));
}

export async function listThreads(context: Context, shareId: string, page: PageQuery): Promise<Page<Thread>> {
  return slicePage(await readThreads(context.db, await requireShare(context, shareId)), page);
}

export async function requireCommentable(context: Context, shareId: string): Promise<ShareRow> {
  requireScope(context.actor, "shares:comment");
  return requirePublished(context, shareId);
}

/** Returns its text as stored, and whom it concerns: the owner, those in its thread and those it mentions. */
export async function storeComment(
  { actor, masker }: Context,
  trx: Db,
  share: ShareRow,
  id: string,
  comment: NewComment & Pick<Partial<CommentRow>, "verdict">,
) {
  const { threadId = id, anchor, verdict = null } = comment;
  const earlier = await selectComments(trx, share.id).select(["id", "threadId", "authorId", "at"]).execute();
  const inThread = earlier.filter((each) => each.threadId === threadId);
  if (threadId !== id && inThread.length === 0) throw notFound("thread");
  if (
    earlier.length >= maxComments ||
    (threadId === id && earlier.filter((each) => each.id === each.threadId).length >= maxThreads)
  )
    throw new AppError("too_large", `A share takes up to ${maxThreads} threads and ${maxComments} comments.`);

  const body = masker.text(comment.body);
  const at = Math.max(Date.now(), ...earlier.map((each) => each.at + 1));
  const place = {
    anchor: anchor && threadId === id ? JSON.stringify(anchor) : null,
    verdict,
    resolvedBy: null,
    sentAt: null,
  };
  await trx
    .insertInto("comments")
    .values({
      id,
      shareId: share.id,
      threadId,
      authorId: actor.id,
      authorName: actor.name,
      at,
      body,
      ...place,
    })
    .execute();

  const readers = await listReaders(trx, share);
  const mentioned = splitMentions(
    body,
    readers.map(({ name }) => name),
  )
    .filter((_, index) => index % 2)
    .map((name) => name.toLowerCase());
  const people = [
    share.ownerId,
    ...inThread.map(({ authorId }) => authorId),
    ...readers.filter(({ name }) => mentioned.includes(name.toLowerCase())).map((reader) => reader.id),
  ];
  return { body, people };
}

export async function addComment(
  context: Context,
  shareId: string,
  comment: NewComment,
): Promise<{ id: string }> {
  const share = await requireCommentable(context, shareId);
  const { anchor, threadId } = comment;
  if (anchor && !threadId && !(await createSubjectFinder(context.db, share, [anchor]))(anchor))
    throw new AppError("invalid", "What this comments on is not in the share, which may have been updated.");
  const id = newId();
  await changeAndTell(context, share, async (trx) => ({
    topic: "comment.added",
    deed: threadId ? "replied" : "commented",
    ...(await storeComment(context, trx, share, id, comment)),
  }));
  return { id };
}

export async function resolveThread(
  context: Context,
  shareId: string,
  id: string,
  resolved: boolean,
): Promise<void> {
  await requireCommentable(context, shareId);
  await changeShares(context, async (trx) => {
    const resolvedBy = resolved ? context.actor.name : null;
    const thread = await trx
      .updateTable("comments")
      .set({ resolvedBy })
      .where((eb) => eb.and({ shareId, id, threadId: id }))
      .returning("id")
      .executeTakeFirst();
    if (!thread) throw notFound("thread");
  });
}

/** One that holds a thread or a verdict together loses only its text. */
export async function deleteComment(context: Context, shareId: string, id: string): Promise<void> {
  await requireCommentable(context, shareId);
  await changeShares(context, async (trx) => {
    const comment = await selectComments(trx, shareId).selectAll().where("id", "=", id).executeTakeFirst();
    if (!comment) throw notFound("comment");
    if (comment.authorId !== context.actor.id)
      throw new AppError("forbidden", "Only its author can delete a comment.");
    const reply = await selectComments(trx, shareId)
      .select("id")
      .where("threadId", "=", id)
      .where("id", "!=", id)
      .executeTakeFirst();
    if (reply || comment.verdict)
      await trx.updateTable("comments").set({ body: "" }).where("id", "=", id).execute();
    else await trx.deleteFrom("comments").where("id", "=", id).execute();
  });
}

export async function sendFeedback(
  context: Context,
  shareId: string,
  { threads: ids, note, expected }: Feedback,
): Promise<void> {
  requireScope(context.actor, "sessions:steer");
  const share = await requirePublished(context, shareId);
  if (!share.sessionId)
    throw new AppError("invalid", "This came from a file, so there is no session to send it to.");
  const session = await requireSessionToAct(context, share.sessionId);
  const threads = (await readThreads(context.db, share)).filter(({ id }) => ids.includes(id));
  if (threads.length < new Set(ids).size) throw notFound("thread");

  const text = composeFeedback(threads, note);
  // Someone who may only comment must not get words to the agent that the sender has not seen.
  if (expected !== undefined && expected !== text)
    throw new AppError("conflict", "The comments have just changed, so nothing was sent; read them again.");
  await promptSession(context, session.rootId, { text, images: [] });
  await changeShares(context, (trx) =>
    trx
      .updateTable("comments")
      .set({ sentAt: Date.now() })
      .where("shareId", "=", shareId)
      .where(isAmong("id", ids))
      .execute(),
  );
}

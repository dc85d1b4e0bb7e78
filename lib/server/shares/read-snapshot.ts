import { type Changes, collectChanges } from "@/lib/contracts/file-changes";
import type { PageQuery } from "@/lib/contracts/paging";
import type { ShareMessagesQuery } from "@/lib/contracts/shares";
import type { Message, MessagePage } from "@/lib/contracts/transcript";
import { notFound } from "../access/server-access";
import { slicePage } from "../db/helpers";
import type { Db } from "../db/schema";
import type { ShareMessageRow, ShareRow } from "../db/share-schema";
import { clipMessage } from "../sessions/clip-part";
import { findAttachment } from "../sessions/read-messages";
import { readWindow } from "../sessions/read-window";
import { snapshotOf, unpackMessage } from "./copy-transcript";

// For a share that the caller has been let in to, by their account or by a public link.

const selectMessages = (db: Db, share: ShareRow) =>
  db.selectFrom("shareMessages").where("shareId", "=", share.id);

function present(row: ShareMessageRow): Message {
  const { files: _, ...message } = unpackMessage(row);
  return { ...message, opencodeId: "", position: row.position, reverted: false };
}

export async function listSnapshotMessages(
  db: Db,
  share: ShareRow,
  { subagent = "", ...query }: ShareMessagesQuery,
): Promise<MessagePage> {
  const own = selectMessages(db, share).where("subagent", "=", subagent);
  const { rows, ...cursors } = await readWindow(
    {
      positionOf: (id) => own.select("position").where("id", "=", id).executeTakeFirst(),
      read: (within, order, limit) =>
        own.selectAll().where(within).orderBy("position", order).limit(limit).execute(),
    },
    query,
  );
  return {
    items: rows.map(present).map(clipMessage),
    ...cursors,
    revision: share.revision,
    revertedFrom: null,
  };
}

async function requireMessage(db: Db, share: ShareRow, id: string): Promise<ShareMessageRow> {
  const row = await selectMessages(db, share).selectAll().where("id", "=", id).executeTakeFirst();
  if (!row) throw notFound("message");
  return row;
}

export const getSnapshotMessage = async (db: Db, share: ShareRow, id: string) =>
  present(await requireMessage(db, share, id));

export const getSnapshotAttachment = async (
  db: Db,
  share: ShareRow,
  { messageId, partId }: { messageId: string; partId: string },
) => findAttachment(unpackMessage(await requireMessage(db, share, messageId)), partId);

export async function listSnapshotChanges(db: Db, share: ShareRow, page: PageQuery): Promise<Changes> {
  const rows = await selectMessages(db, share)
    .select("body")
    .where("changesFiles", "=", 1)
    .orderBy("position")
    .execute();
  const files = collectChanges(
    rows.map(unpackMessage).sort((a, b) => a.createdAt - b.createdAt),
    snapshotOf(share).directory,
  );
  return { ...slicePage(files, page), total: files.length };
}

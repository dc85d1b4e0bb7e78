import type { Message, MessagePage, MessagesQuery, Part } from "@/lib/contracts/transcript";
import { notFound } from "../access/server-access";
import { unpackBody } from "../archive/message-body";
import { readCursor, toPage } from "../db/helpers";
import type { MessageRow, SessionRow } from "../db/schema";
import { messageIdOf, sessionIdOf } from "../ids";
import { readMessage } from "../opencode/messages";
import type { Context } from "../runtime";
import { clipPart } from "./clip-part";
import { requireSession } from "./read-sessions";

/** A revert that is not yet final leaves its messages on the server, from this position on. */
async function firstRevertedPosition({ db }: Context, { id, revertedFrom }: SessionRow): Promise<number> {
  if (!revertedFrom) return Number.POSITIVE_INFINITY;
  const first = await db
    .selectFrom("messages")
    .select("position")
    .where("id", "=", messageIdOf(id, revertedFrom))
    .executeTakeFirst();
  return first?.position ?? Number.POSITIVE_INFINITY;
}

async function createPresenter(context: Context, session: SessionRow) {
  const revertedFrom = await firstRevertedPosition(context, session);

  function presentPart(messageId: string, part: Part): Part {
    if (part.type === "tool" && part.subagent)
      return { ...part, subagent: sessionIdOf(session.serverId, part.subagent) };
    if ("streaming" in part && part.streaming) {
      return { ...part, text: context.streamingText.read(messageId, part.id) ?? part.text };
    }
    return part;
  }

  return ({ id, opencodeId, position, createdAt, removed, dialect, body }: MessageRow): Message => {
    const content = readMessage(dialect, unpackBody(body));
    const parts = content.parts.map((part) => presentPart(id, part));
    return {
      id,
      opencodeId,
      position,
      createdAt,
      reverted: removed === 1 || position >= revertedFrom,
      ...content,
      parts,
    };
  };
}

export async function listMessages(
  context: Context,
  sessionId: string,
  query: MessagesQuery,
): Promise<MessagePage> {
  const { session } = await requireSession(context, sessionId);
  const { cursor, since, limit } = query;
  let list = context.db.selectFrom("messages").selectAll().where("sessionId", "=", sessionId);
  if (cursor) list = list.where("position", "<", Math.min(readCursor(cursor)[0], 2 ** 31 - 1));
  if (since !== undefined) list = list.where("revision", ">", Math.min(since, session.revision));
  const rows = await list
    .orderBy("position", "desc")
    .limit(limit + 1)
    .execute();

  const { items, nextCursor } = toPage(rows, limit, (row) => [row.position, ""]);
  const present = await createPresenter(context, session);
  const messages = items.reverse().map(present);
  return {
    items: messages.map((message) => ({ ...message, parts: message.parts.map(clipPart) })),
    nextCursor,
    // Read before the messages, so a change in between is fetched twice rather than never.
    revision: session.revision,
    revertedFrom: session.revertedFrom,
  };
}

async function requireMessage(context: Context, sessionId: string, id: string) {
  const { session } = await requireSession(context, sessionId);
  const row = await context.db
    .selectFrom("messages")
    .selectAll()
    .where((eb) => eb.and({ id, sessionId }))
    .executeTakeFirst();
  if (!row) throw notFound("message");
  return { session, row };
}

export async function getMessage(context: Context, sessionId: string, id: string): Promise<Message> {
  const { session, row } = await requireMessage(context, sessionId, id);
  return (await createPresenter(context, session))(row);
}

export async function getAttachment(context: Context, sessionId: string, messageId: string, partId: string) {
  const { row } = await requireMessage(context, sessionId, messageId);
  const files = new Map<string, string>();
  const { parts } = readMessage(row.dialect, unpackBody(row.body), (id, base64) => files.set(id, base64));
  const part = parts.find(({ id }) => id === partId);
  const base64 = files.get(partId);
  if (part?.type !== "file" || base64 === undefined) throw notFound("attachment");
  return { name: part.name, mime: part.mime, bytes: Buffer.from(base64, "base64") };
}

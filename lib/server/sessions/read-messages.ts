import type { Message, MessagePage, MessagesQuery, Part } from "@/lib/contracts/transcript";
import { notFound } from "../access/server-access";
import { hasMark } from "../archive/marks";
import { readStored, type StoredMessage, withBodies } from "../archive/message-bodies";
import type { SessionRow } from "../db/schema";
import { messageIdOf, sessionIdOf } from "../ids";
import { readMessage, readWholeMessage, type WholeContent } from "../opencode/messages";
import type { Context } from "../runtime";
import { clipMessage } from "./clip-part";
import { requireSession } from "./read-sessions";
import { readWindow } from "./read-window";

/** A revert that is not yet final leaves its messages on the server, from this position on. */
export async function firstRevertedPosition(
  { db }: Context,
  { id, revertedFrom }: SessionRow,
): Promise<number> {
  if (!revertedFrom) return Number.POSITIVE_INFINITY;
  const first = await db
    .selectFrom("messages")
    .select("position")
    .where("id", "=", messageIdOf(id, revertedFrom))
    .executeTakeFirst();
  return first?.position ?? Number.POSITIVE_INFINITY;
}

/** The messages that the agent still sees. */
export async function selectStanding(context: Context, session: SessionRow) {
  const revertedFrom = await firstRevertedPosition(context, session);
  return context.db
    .selectFrom("messages")
    .where((eb) => eb.and({ sessionId: session.id, removed: 0 as const }))
    .$if(Number.isFinite(revertedFrom), (all) => all.where("position", "<", revertedFrom));
}

export const contentOf = ({ dialect, body }: Pick<StoredMessage, "dialect" | "body">) =>
  readMessage(dialect, body);

async function createPresenter(context: Context, session: SessionRow) {
  const revertedFrom = await firstRevertedPosition(context, session);
  const prompts = await context.db
    .selectFrom("prompts")
    .select(["messageId", "personName"])
    .where("sessionId", "=", session.id)
    .execute();
  const authors = new Map(prompts.map(({ messageId, personName }) => [messageId, personName]));

  function presentPart(messageId: string, part: Part): Part {
    if (part.type === "tool" && part.subagent)
      return { ...part, subagent: sessionIdOf(session.serverId, part.subagent) };
    if ("streaming" in part && part.streaming) {
      return { ...part, text: context.streamingText.read(messageId, part.id) ?? part.text };
    }
    return part;
  }

  return ({ id, opencodeId, position, createdAt, removed, dialect, body }: StoredMessage): Message => {
    const content = contentOf({ dialect, body });
    const parts = content.parts.map((part) => presentPart(id, part));
    return {
      id,
      opencodeId,
      position,
      createdAt,
      reverted: removed === 1 || position >= revertedFrom,
      author: authors.get(id),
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
  let own = context.db.selectFrom("messages").where("sessionId", "=", sessionId);
  if (query.only) own = own.where(hasMark("error"));
  if (query.since !== undefined) own = own.where("revision", ">", Math.min(query.since, session.revision));
  const { rows, ...cursors } = await readWindow(
    {
      positionOf: (id) => own.select("position").where("id", "=", id).executeTakeFirst(),
      read: (within, order, limit) =>
        own.selectAll().where(within).orderBy("position", order).limit(limit).execute(),
    },
    query,
  );
  return {
    items: (await withBodies(context.db, rows)).map(await createPresenter(context, session)).map(clipMessage),
    ...cursors,
    // Read before the messages, so a change in between is fetched twice rather than never.
    revision: session.revision,
    revertedFrom: session.revertedFrom,
  };
}

export async function requireMessage(context: Context, sessionId: string, id: string) {
  const { session } = await requireSession(context, sessionId);
  const [row] = await readStored(
    context.db,
    context.db.selectFrom("messages").where((eb) => eb.and({ id, sessionId })),
  );
  if (!row) throw notFound("message");
  return { session, row };
}

export async function getMessage(context: Context, sessionId: string, id: string): Promise<Message> {
  const { session, row } = await requireMessage(context, sessionId, id);
  return (await createPresenter(context, session))(row);
}

export function findAttachment({ parts, files }: WholeContent, partId: string) {
  const part = parts.find(({ id }) => id === partId);
  const base64 = new Map(files).get(partId);
  if (part?.type !== "file" || base64 === undefined) throw notFound("attachment");
  return { name: part.name, mime: part.mime, bytes: Buffer.from(base64, "base64") };
}

export async function getAttachment(context: Context, sessionId: string, messageId: string, partId: string) {
  const { row } = await requireMessage(context, sessionId, messageId);
  return findAttachment(readWholeMessage(row.dialect, row.body), partId);
}

import type { Dialect } from "@/lib/contracts/dialect";
import { AppError } from "@/lib/contracts/errors";
import { changeOf, changesFiles } from "@/lib/contracts/file-changes";
import type { Snapshot } from "@/lib/contracts/shares";
import { decompress } from "../archive/compression";
import { readStored } from "../archive/message-bodies";
import type { Db, SessionRow } from "../db/schema";
import type { ShareRow } from "../db/share-schema";
import { digest } from "../ids";
import type { Masker } from "../masking/masker";
import type { RemoteMessage } from "../opencode/adapter";
import { readExportFile } from "../opencode/export-file";
import { readWholeMessage } from "../opencode/messages";
import { plausibleTime } from "../opencode/plausible";
import type { CopiedMessage, CopiedSession, TranscriptCopy } from "../opencode/transcript-copy";
import type { Context } from "../runtime";
import { firstRevertedPosition } from "../sessions/read-messages";

// The three things that a share is made from.

/** Ids come from opencode's own, so that comments and masks find their places again, in a file too. */
function copyMessage(
  sessionId: string,
  dialect: Dialect,
  { id, createdAt, body }: RemoteMessage,
): CopiedMessage {
  const content = readWholeMessage(dialect, body);
  for (const part of content.parts) {
    if ("streaming" in part) part.streaming = false;
    if (part.type === "tool" && part.subagent) part.subagent = digest(part.subagent);
  }
  return { ...content, id: digest(`${sessionId} ${id}`), createdAt: Math.round(plausibleTime(createdAt)) };
}

/** As the agent sees it now: what was undone is left out. */
export async function copySession(context: Context, root: SessionRow): Promise<TranscriptCopy> {
  const { db } = context;
  let dialect: Dialect = 1;
  async function copy(session: SessionRow): Promise<CopiedSession> {
    const undoneFrom = await firstRevertedPosition(context, session);
    const rows = await readStored(
      db,
      db
        .selectFrom("messages")
        .where("sessionId", "=", session.id)
        .where("removed", "=", 0)
        .orderBy("position"),
    );
    if (session === root) dialect = rows.at(-1)?.dialect ?? 1;
    const messages = rows
      .filter(({ position }) => position < undoneFrom)
      .map((row) =>
        copyMessage(session.opencodeId, row.dialect, {
          id: row.opencodeId,
          createdAt: row.createdAt,
          body: row.body,
        }),
      );
    return { id: digest(session.opencodeId), title: session.title, messages };
  }

  const tree = await db
    .selectFrom("sessions")
    .selectAll()
    .where("rootId", "=", root.rootId)
    .orderBy("createdAt")
    .execute();
  const members = [root];
  for (const member of members) members.push(...tree.filter(({ parentId }) => parentId === member.id));
  const [own, ...subagents] = await Promise.all(members.map(copy));
  return { dialect, directory: root.directory, root: own as CopiedSession, subagents };
}

const maxChangedLines = 1_000_000;

/** Each of them is parsed whenever somebody looks at the files. */
function refuseVastChanges(messages: CopiedMessage[]): void {
  let left = maxChangedLines;
  for (const call of messages.flatMap(({ parts }) => parts).filter(changesFiles)) {
    left -= (changeOf(call) ?? "").split("\n", left + 1).length;
    if (left < 0) throw new AppError("too_large", `The session changes more than ${maxChangedLines} lines.`);
  }
}

export function copyFile(masker: Masker, bytes: Uint8Array): TranscriptCopy {
  const { dialect, id, title, directory, messages } = readExportFile(bytes);
  const copied = messages.map((message) => copyMessage(id, dialect, masker.json(message)));
  refuseVastChanges(copied);
  return {
    dialect,
    directory: masker.text(directory),
    root: { id: digest(id), title: masker.text(title), messages: copied },
    subagents: [],
  };
}

export const snapshotOf = (share: Pick<ShareRow, "snapshot">): Snapshot => JSON.parse(share.snapshot);

export const unpackMessage = ({ body }: { body: Uint8Array }): CopiedMessage =>
  JSON.parse(decompress(body).toString());

export async function copyShare(db: Db, share: ShareRow): Promise<TranscriptCopy> {
  const { dialect, directory, title, subagents } = snapshotOf(share);
  const rows = await db
    .selectFrom("shareMessages")
    .select(["subagent", "body"])
    .where("shareId", "=", share.id)
    .orderBy("position")
    .execute();
  const messagesOf = (id: string) => rows.filter(({ subagent }) => subagent === id).map(unpackMessage);
  return {
    dialect,
    directory,
    root: { id: "", title, messages: messagesOf("") },
    subagents: subagents.map((each) => ({ ...each, messages: messagesOf(each.id) })),
  };
}

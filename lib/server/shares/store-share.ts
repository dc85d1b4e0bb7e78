import { changesFiles, collectChanges } from "@/lib/contracts/file-changes";
import { shortened } from "@/lib/contracts/format";
import type { Snapshot } from "@/lib/contracts/shares";
import { compress } from "../archive/compression";
import { isPrompt, promptTextOf } from "../archive/marks";
import { bulkInsert } from "../db/bulk-insert";
import { type Db, flag } from "../db/schema";
import type { ShareMessageRow, ShareRow } from "../db/share-schema";
import type { TranscriptCopy } from "../opencode/transcript-copy";
import type { Vault } from "../vault";
import { withinRange } from "./leave-out";
import { type Redactions, redact } from "./redact";

const insertMessages = bulkInsert<ShareMessageRow>((db, rows) => db.insertInto("shareMessages").values(rows));

export const pack = (value: object) => compress(JSON.stringify(value));

function describe({ dialect, directory, root, subagents }: TranscriptCopy, revision: number): Snapshot {
  const messages = [root, ...subagents].flatMap((session) => session.messages);
  return {
    ...{ revision, dialect, directory },
    title: shortened(root.title, 300),
    models: [...new Set(messages.flatMap(({ model }) => model ?? []))].slice(0, 20),
    cost: messages.reduce((sum, { cost = 0 }) => sum + cost, 0),
    messageCount: messages.length,
    fileCount: collectChanges(messages, directory).length,
    turns: root.messages
      .filter(isPrompt)
      .map((message) => ({ messageId: message.id, text: promptTextOf(message) })),
    subagents: subagents.map(({ id, title }) => ({ id, title })),
  };
}

/** All the work of a snapshot, done before the transaction that stores it. */
export function prepareSnapshot(
  vault: Vault,
  source: TranscriptCopy,
  redactions: Redactions,
  { revision, project }: Pick<ShareRow, "revision" | "project">,
) {
  const { copy, change, maskCounts } = redact(source, redactions);
  const snapshot = describe(copy, revision);
  const messages = [{ ...copy.root, id: "" }, ...copy.subagents].flatMap(({ id: subagent, messages: own }) =>
    own.map((message, position) => ({
      id: message.id,
      subagent,
      position,
      changesFiles: flag(message.parts.some(changesFiles)),
      body: pack(message),
    })),
  );
  return {
    maskCounts,
    columns: {
      revision,
      title: snapshot.title,
      project: project && change(project),
      updatedAt: Date.now(),
      sourceUpdatedAt: withinRange(source.root, redactions).at(-1)?.createdAt ?? 0,
      sealedEdits: vault.seal(JSON.stringify(redactions)),
      snapshot: JSON.stringify(snapshot),
    },
    async storeMessages(trx: Db, shareId: string): Promise<void> {
      await trx.deleteFrom("shareMessages").where("shareId", "=", shareId).execute();
      await insertMessages(
        trx,
        messages.map((message) => ({ shareId, ...message })),
      );
    },
  };
}

export const redactionsOf = (vault: Vault, share: ShareRow): Redactions =>
  JSON.parse(vault.open(share.sealedEdits));

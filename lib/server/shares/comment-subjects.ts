import { changesFiles, splitByFile } from "@/lib/contracts/file-changes";
import { shortened } from "@/lib/contracts/format";
import type { Anchor, Thread } from "@/lib/contracts/shares";
import type { ToolPart } from "@/lib/contracts/transcript";
import { isAmong } from "../db/helpers";
import type { Db } from "../db/schema";
import type { ShareRow } from "../db/share-schema";
import type { CopiedMessage } from "../opencode/transcript-copy";
import { snapshotOf, unpackMessage } from "./copy-transcript";

function describeCall({ name, input }: ToolPart) {
  const quote = input.command ?? input.filePath ?? input.path ?? Object.values(input)[0];
  return { label: `On the ${name} call`, quote: typeof quote === "string" ? quote : "" };
}

function describe({ role, parts }: CopiedMessage, { partId, line }: Anchor, directory: string) {
  if (partId === undefined) {
    const text = parts.map((part) => (part.type === "text" ? part.text : "")).join(" ");
    return { label: role === "user" ? "On the prompt" : "On the answer", quote: text.trim() };
  }
  const call = parts.find((part) => part.type === "tool" && part.id === partId) as ToolPart | undefined;
  if (!call || !line) return call && describeCall(call);
  const lines =
    (changesFiles(call) && splitByFile(call, directory).find(({ path }) => path === line.path)?.lines) || [];
  const found = lines.find(
    ({ kind, number }) => number === line.number && (kind === "removed") === (line.side === "old"),
  );
  return (
    found && {
      label: `On ${line.path}, ${line.side === "old" ? "removed " : ""}line ${line.number}`,
      quote: found.text,
    }
  );
}

/** Read from the share each time and never stored, so that a later mask holds in these quotes too. */
export async function createSubjectFinder(db: Db, share: ShareRow, anchors: Anchor[]) {
  const ids = [...new Set(anchors.map(({ messageId }) => messageId))];
  const rows = await db
    .selectFrom("shareMessages")
    .selectAll()
    .where("shareId", "=", share.id)
    .where(isAmong("id", ids))
    .execute();
  const messages = new Map(
    rows.map((row) => [row.id, { message: unpackMessage(row), subagent: row.subagent || null }]),
  );
  const { directory } = snapshotOf(share);
  return (anchor: Anchor): Thread["subject"] => {
    const found = messages.get(anchor.messageId);
    const subject = found && describe(found.message, anchor, directory);
    return subject ? { ...subject, quote: shortened(subject.quote, 300), subagent: found.subagent } : null;
  };
}

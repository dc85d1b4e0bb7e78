import type { Dialect } from "@/lib/contracts/dialect";
import { type MessageContent, messageContentSchema } from "@/lib/contracts/transcript";
import { plausibleContent } from "./plausible";
import { type KeepFile, unknownNote } from "./shared-shapes";
import { convertV1Message, listV1Snapshotted, type V1Message } from "./v1/convert-message";
import { convertV2Message, listV2Snapshotted } from "./v2/convert-message";
import type { V2Message } from "./v2/shapes";

/** Converts a stored message. One in a shape we do not know is shown as such and stops nothing. */
export function readMessage(dialect: Dialect, body: unknown, keepFile: KeepFile = () => {}): MessageContent {
  try {
    const content = messageContentSchema.parse(
      dialect === 1
        ? convertV1Message(body as V1Message, keepFile)
        : convertV2Message(body as V2Message, keepFile),
    );
    return plausibleContent(content);
  } catch {
    return { role: "system", finished: true, parts: [unknownNote("unknown", undefined, body)] };
  }
}

export interface WholeContent extends MessageContent {
  /** The attachments' bytes in base64, by part. */
  files: [partId: string, base64: string][];
}

export function readWholeMessage(dialect: Dialect, body: unknown): WholeContent {
  const files: WholeContent["files"] = [];
  return { ...readMessage(dialect, body, (...file) => files.push(file)), files };
}

/** The files that changed during a model call, by any means, and that opencode can restore. */
export const listSnapshotted = (dialect: Dialect, body: unknown): string[] =>
  dialect === 1 ? listV1Snapshotted(body as V1Message) : listV2Snapshotted(body as V2Message);

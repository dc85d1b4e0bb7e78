import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { visit } from "jsonc-parser";
import { z } from "zod";
import type { Dialect } from "@/lib/contracts/dialect";
import { AppError } from "@/lib/contracts/errors";
import { checkJsonLimits, maxSessionValues } from "@/lib/contracts/json-limits";
import type { RemoteMessage } from "./adapter";
import type { TranscriptCopy } from "./transcript-copy";
import { wrapMessage as wrapV1Message } from "./v1/convert-records";
import { writeV1Export } from "./v1/write-export";
import { wrapMessage as wrapV2Message } from "./v2/convert-records";
import { writeV2Export } from "./v2/write-export";

// The JSON of `opencode export` (1.x) and `opencode session export` (2.x).

const maxMessages = 50_000;

const fileSchema = z.object({
  info: z.object({
    id: z.string(),
    title: z.string().default("New session"),
    directory: z.string().optional(),
    location: z.object({ directory: z.string() }).optional(),
    revert: z.object({ messageID: z.string() }).nullish(),
  }),
  messages: z.array(z.unknown()),
});

const refusal = (cause: string) =>
  new AppError(
    "invalid",
    `${cause} Make the file with “opencode export” or, on opencode 2, “opencode session export”.`,
  );

/** Node's own parser does not always say where it stopped. */
function describeDamage(json: string): string {
  let cause = "The JSON is damaged.";
  function onError(_code: unknown, offset: number, length: number, line: number): never {
    cause =
      offset + length < json.length || /^[}\]`]/.test(json.slice(offset))
        ? `The JSON is damaged near line ${line + 1}.`
        : "The JSON breaks off, as it can when opencode writes to a pipe instead of a file.";
    throw new SyntaxError(cause);
  }
  try {
    visit(json, { onError }, { disallowComments: true });
  } catch {
    // The first fault is enough.
  }
  return cause;
}

function parseJson(text: string): unknown {
  // opencode 1 first names the session, which lands in the file when both of its outputs are redirected.
  const json = text.replace(/^(?:[^{[\r\n].*\r?\n|\r?\n){0,20}(?=\{)/, "").trim();
  if (json === "") throw refusal("The file is empty.");
  if (!/^[{[]/.test(json)) throw refusal("The file is not JSON.");
  checkJsonLimits(json, maxSessionValues);
  try {
    return JSON.parse(json);
  } catch {
    throw refusal(describeDamage(json));
  }
}

export interface ExportFile {
  dialect: Dialect;
  id: string;
  title: string;
  directory: string;
  /** Without those that were undone. */
  messages: RemoteMessage[];
}

export function readExportFile(bytes: Uint8Array): ExportFile {
  const json = parseJson(legacyHookDecode(bytes, "utf-8"));
  // 2.x's route wraps what its command prints.
  const { data, error } = fileSchema.safeParse((json as { data?: unknown }).data ?? json);
  if (error)
    throw refusal(
      `The JSON is not a session: ${error.issues[0]?.path.join(".") || "its top level"} is missing or of another kind.`,
    );
  const { id, title, directory = "", location, revert } = data.info;
  if (data.messages.length > maxMessages)
    throw new AppError("too_large", `The session has more than ${maxMessages} messages.`);

  const dialect = location ? 2 : 1;
  const messages = data.messages.map((body, index) => {
    try {
      return (dialect === 1 ? wrapV1Message : wrapV2Message)(body);
    } catch {
      throw refusal(`Message ${index + 1} is not in opencode ${dialect}'s form.`);
    }
  });
  if (new Set(messages.map((message) => message.id)).size < messages.length)
    throw refusal("Two messages have the same id.");
  const undone = messages.findIndex((message) => message.id === revert?.messageID);
  return {
    dialect,
    id,
    title,
    directory: location?.directory ?? directory,
    messages: undone < 0 ? messages : messages.slice(0, undone),
  };
}

/** Written afresh, so it has new ids and cannot carry permission rules. opencode imports no subagents. */
export const writeExportFile = (copy: TranscriptCopy): object =>
  (copy.dialect === 1 ? writeV1Export : writeV2Export)(copy);

import { isUtf8 } from "node:buffer";
import { asTyped } from "@/lib/contracts/definitions/edit-text";
import { type Located, maxFileBytes } from "@/lib/contracts/definitions/paths";
import { type Finding, findProblems, toFinding } from "@/lib/contracts/definitions/problems";
import { readDefinition, repairedOnce } from "@/lib/contracts/definitions/read-definition";
import type { Fault, Settings } from "@/lib/contracts/definitions/reading";
import type { Definition, Problem } from "@/lib/contracts/definitions/shapes";
import type { Dialect } from "@/lib/contracts/dialect";
import { isAppError } from "@/lib/contracts/errors";
import { digest } from "../ids";
import type { Masker } from "../masking/masker";
import type { Files } from "../opencode/workspace";

export interface ExaminedFile {
  located: Located;
  /** Unmasked. Undefined if the server does not load the file. */
  settings: Settings | undefined;
  /** What would go wrong if opencode 1 were reloaded with this file in place. */
  hazards: Finding[];
  /** The same for two files that differ only in how an editor saved them. */
  gist: string;
  /** As people may see it. */
  listed: Definition;
}

export const versionOf = (bytes: Buffer | undefined) => (bytes ? digest(bytes) : "unread");

export const tooLarge = `The file is larger than ${maxFileBytes / 1024} KiB.`;
export const notUtf8 =
  "The file is not UTF-8, the only encoding that opencode reads; save it as UTF-8 in your editor.";

/** Undefined for a file that is too large to read. */
export function readWithinLimit(files: Files, path: string): Promise<Buffer | undefined> {
  return files.read(path).then(
    (bytes) => (bytes.length > maxFileBytes ? undefined : bytes),
    (error) => (isAppError(error, "too_large") ? undefined : Promise.reject(error)),
  );
}

export const toProblem = (masker: Masker, { line, message, severity }: Problem): Problem => ({
  line,
  message: masker.text(message),
  severity,
});

function isHazard({ harm, cause }: Finding, { kind, isParked }: Located, text: string): boolean {
  if (isParked || kind === "rules") return false;
  if (harm[1] === "breaks" || harm[1] === "unchecked") return true;
  // A repaired file works now and would stop. Any other has lost its frontmatter already, which matters if it holds rules.
  const losesRules = harm[1] === "strips" && kind === "agent" && /permission|tools|disable/.test(text);
  return losesRules || (harm[1] !== undefined && cause === repairedOnce);
}

export function examineFile(
  masker: Masker,
  dialect: Dialect,
  path: string,
  located: Located,
  bytes: Buffer | undefined,
): ExaminedFile {
  const text = bytes?.toString() ?? "";
  const reading = bytes && readDefinition(located, text, dialect);
  const findings = reading ? findProblems(located, text, dialect, reading) : [];
  const addFault = (fault: Fault) =>
    findings.unshift(toFinding(text, dialect, fault, { [dialect]: fault.harm }));
  if (!bytes)
    addFault({
      cause: tooLarge,
      harm: located.kind === "rules" || located.kind === "skill" ? "note" : "unchecked",
      at: 1,
    });
  // In UTF-16, even the opening dashes go unseen.
  else if (!isUtf8(bytes))
    addFault({
      cause: notUtf8,
      harm: bytes.includes(0) && located.kind !== "rules" ? "strips" : "note",
      at: 1,
    });

  const settings = reading?.settings;
  const shown = (value: string | undefined) => (value ? masker.text(value).slice(0, 300) : null);
  return {
    located,
    settings: located.isParked ? undefined : settings,
    hazards: findings.filter((finding) => isHazard(finding, located, text)),
    gist: digest(asTyped(text).trimEnd()),
    listed: {
      path,
      kind: located.kind,
      name: settings?.name ?? located.name,
      version: versionOf(bytes),
      description: shown(settings?.description),
      mode: settings?.mode ?? null,
      model: shown(settings?.model),
      disabled: Boolean(located.isParked || settings?.disabled),
      problems: findings.map((finding) => toProblem(masker, finding)),
    },
  };
}

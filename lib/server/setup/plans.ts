import { AppError, isAppError } from "@/lib/contracts/errors";
import type { Applying, Plan } from "@/lib/contracts/setup";
import { requireScope } from "../access/require-scope";
import { writeText } from "../definitions/change-definitions";
import { type Place, requirePlace } from "../definitions/places";
import { readCurrent } from "../definitions/read-definitions";
import { digest } from "../ids";
import { maskerFor } from "../masking/config-secrets";
import { maskFile } from "../masking/mask-file";
import type { Context } from "../runtime";

export interface Existing {
  path: string;
  /** Unmasked. Undefined if there is no such file. */
  text: string | undefined;
  version: string | null;
}

/** One line of a preview. Several may share one `edit`, which is then written once. */
export interface Step {
  placeId: string;
  from: string | null;
  notes: string[];
  /** It needs no edit, because it holds already. */
  isMet?: true;
  /** Undefined for that, and for what is left out. */
  edit?: { file: Existing; after: string };
}

export async function requireEditable(context: Context, placeId: string): Promise<Place> {
  requireScope(context.actor, "definitions:edit");
  return requirePlace(context, placeId, "act");
}

export async function readExisting(context: Context, place: Place, path: string): Promise<Existing> {
  const { bytes, examined, locked } = await readCurrent(context, place, path);
  if (locked) throw new AppError("invalid", `${path}: ${locked}`);
  return { path, text: bytes?.toString(), version: examined?.listed.version ?? null };
}

/** What goes wrong with one thing is that thing's note, and stops no other. */
export const orSkipped = (
  placeId: string,
  from: string | null,
  steps: Promise<Step | Step[]>,
): Promise<Step[]> =>
  steps.then(
    (found) => [found].flat(),
    (error) => (isAppError(error) ? [{ placeId, from, notes: [error.message] }] : Promise.reject(error)),
  );

/** Says why an edit was refused. One that steps share is written at the last, so a config never names a file yet to come. */
async function writeEdits(context: Context, steps: Step[]): Promise<Map<Step["edit"], string>> {
  const failures = new Map<Step["edit"], string>();
  const lastSteps = new Map(steps.map((step) => [step.edit, step]));
  for (const step of steps) {
    const { placeId, edit } = step;
    if (!edit || edit.file.text === edit.after || lastSteps.get(edit) !== step) continue;
    const { path, version } = edit.file;
    await writeText(context, placeId, { path, version, text: edit.after }).catch((error) =>
      isAppError(error) ? failures.set(edit, error.message) : Promise.reject(error),
    );
  }
  return failures;
}

/** Previews the steps or, with `apply`, writes them as any save would be: checked, in the history and audited. */
export async function carryOutPlan(
  context: Context,
  steps: Step[],
  { apply, version: previewed }: Applying,
): Promise<Plan> {
  const { masker } = context;
  const version = digest(
    masker.fingerprint(JSON.stringify(steps.map(({ placeId, edit }) => [placeId, edit]))),
  );
  if (apply && previewed !== undefined && previewed !== version)
    throw new AppError(
      "conflict",
      "Something has changed since the preview, so nothing was written; look at it again.",
    );

  const failures = apply ? await writeEdits(context, steps) : undefined;

  function present({ placeId, from, notes, isMet, edit }: Step): Plan["items"][number] {
    const item = { placeId, from, to: edit?.file.path ?? null, notes: notes.map(masker.text) };
    if (!edit) return { ...item, state: isMet ? "same" : "skipped" };
    const { file, after } = edit;
    if (file.text === after) return { ...item, state: "same" };
    const shown = (text: string) => maskFile(maskerFor(masker, file.path), text);
    if (!failures)
      return {
        ...item,
        state: file.version ? "changed" : "new",
        before: shown(file.text ?? ""),
        after: shown(after),
      };
    const failure = failures.get(edit);
    return failure
      ? { ...item, state: "failed", notes: [failure, ...item.notes] }
      : { ...item, state: "written" };
  }

  return { version, items: steps.map(present) };
}

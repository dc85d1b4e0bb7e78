import { posix } from "node:path";
import type { AuditAction } from "@/lib/contracts/audit-actions";
import { setFields } from "@/lib/contracts/definitions/edit-fields";
import { readFields } from "@/lib/contracts/definitions/edit-text";
import { hasFrontmatter, maxFileBytes } from "@/lib/contracts/definitions/paths";
import { findProblems, findRefusal } from "@/lib/contracts/definitions/problems";
import type {
  Definition,
  FieldChange,
  Move,
  Removal,
  Revision,
  TextChange,
} from "@/lib/contracts/definitions/shapes";
import { AppError } from "@/lib/contracts/errors";
import { requireScope } from "../access/require-scope";
import { recordAudit } from "../audit/record-audit";
import { write } from "../db/helpers";
import { maskerFor } from "../masking/config-secrets";
import { refusePlaceholders, unmaskConfig, unmaskFile } from "../masking/mask-file";
import type { Context } from "../runtime";
import { checkConfig } from "./check-config";
import { checkNeighbours } from "./check-neighbours";
import { examineFile, tooLarge } from "./examine-file";
import { type Place, requirePlace } from "./places";
import { type CurrentFile, leavesFolders, readCurrent } from "./read-definitions";
import { queueReload } from "./reloads";
import { type FileText, keepRevision, moveRevisions, readRevision } from "./revisions";

type Current = CurrentFile & { realPath: string };

/** Runs `change` on the file as it is now, provided that this is the version that its author saw. */
async function withCurrent<Result>(
  context: Context,
  placeId: string,
  { path, version }: { path: string; version: string | null },
  needs: "cannotSave" | "cannotRemove",
  change: (place: Place, current: Current) => Promise<Result>,
): Promise<Result> {
  requireScope(context.actor, "definitions:edit");
  const place = await requirePlace(context, placeId, "act");
  // Changes and reloads on one server take turns, so that each sees what the last one did.
  return context.cluster.inTurn(place.server.id, async () => {
    const refusal = (await place.files.readLimits())[needs];
    if (refusal) throw new AppError("invalid", refusal);
    const current = await readCurrent(context, place, path);
    const { realPath, examined } = current;
    if (!realPath) throw new AppError("invalid", leavesFolders);
    if ((examined?.listed.version ?? null) !== version) {
      const what =
        version === null ? "exists already" : examined ? "has changed since it was read" : "has been deleted";
      throw new AppError("conflict", `${path} ${what}, so nothing was written.`);
    }
    return change(place, { ...current, realPath });
  });
}

function textOf({ bytes, examined }: CurrentFile): FileText {
  if (!bytes || !examined) throw new AppError("invalid", examined ? tooLarge : "The file is not there.");
  return { bytes, examined };
}

interface Deed {
  action: AuditAction;
  revision: Revision["action"];
  to?: string;
  /** Changes the files, and returns the text for their history. */
  perform(): Promise<FileText>;
}

/** The old text and the audit row are stored first, so that a crash can lose neither. */
async function carryOut(
  context: Context,
  place: Place,
  current: Current,
  { action, revision, to, perform }: Deed,
): Promise<Definition> {
  const { path, examined, located } = current;
  const serverId = place.server.id;
  await write(context, async (trx) => {
    if (examined) await keepRevision(context, trx, place.id, "found", textOf(current));
    await recordAudit(trx, context.actor, {
      action,
      serverId,
      detail: { directory: place.directory, path, to },
    });
    // Other texts are read with each prompt. The reload cannot begin before this turn ends.
    const isLoadedOnce = hasFrontmatter(located.kind) || located.kind === "config" || path.endsWith(".js");
    if (isLoadedOnce) await queueReload(trx, context.actor, place);
  });
  try {
    const result = await perform();
    await write(context, async (trx) => {
      if (to) await moveRevisions(trx, place.id, path, to);
      await keepRevision(context, trx, place.id, revision, result);
    });
    return result.examined.listed;
  } finally {
    context.bus.publish({ type: "definitions", serverId });
  }
}

function validate(
  { masker }: Context,
  { dialect }: Place,
  file: CurrentFile,
  before: string | undefined,
  text: string,
): void {
  if (Buffer.byteLength(text) > maxFileBytes) throw new AppError("too_large", tooLarge);
  refusePlaceholders(before ?? "", text);
  const known = before === undefined ? [] : findProblems(file.located, before, dialect);
  const refusal = findRefusal(known, findProblems(file.located, text, dialect), dialect);
  if (refusal) throw new AppError("invalid", `Line ${refusal.line}: ${masker.text(refusal.message)}`);
}

const examineDraft = (
  { masker }: Context,
  { dialect }: Place,
  { path, located }: CurrentFile,
  text: string,
) => examineFile(masker, dialect, path, located, Buffer.from(text));

function editText(
  context: Context,
  placeId: string,
  change: FieldChange | TextChange,
  edit: (place: Place, file: Current, text: string) => Promise<string> | string,
) {
  return withCurrent(context, placeId, change, "cannotSave", async (place, current): Promise<Definition> => {
    if (current.locked) throw new AppError("invalid", current.locked);
    const before = current.bytes?.toString();
    const text = await edit(place, current, before ?? "");
    if (current.examined && text === before) return current.examined.listed;
    validate(context, place, current, before, text);
    if (current.located.kind === "config") await checkConfig(place, current.path, before ?? "", text);
    await checkNeighbours(context, place, current.examined, examineDraft(context, place, current, text));

    return carryOut(context, place, current, {
      action: "definition.save",
      revision: current.examined ? "saved" : "created",
      async perform() {
        await place.files.write(current.realPath, text, before);
        // Read back, since git on a server may convert line ends.
        return textOf(await readCurrent(context, place, current.path));
      },
    });
  });
}

export function saveDefinition(context: Context, placeId: string, change: TextChange): Promise<Definition> {
  return editText(context, placeId, change, async (place, { path, located }, text) => {
    const original = change.revision
      ? await readRevision(context, place.id, change.revision)
      : { path, text };
    if (original.path !== path && maskerFor(context.masker, original.path) !== context.masker)
      throw new AppError("invalid", "That earlier text is another file's.");
    const unmask = located.kind === "config" ? unmaskConfig : unmaskFile;
    return unmask(maskerFor(context.masker, path), original.text, change.text);
  });
}

/** For a text that Wheelhouse has made from the unmasked file. */
export const writeText = (context: Context, placeId: string, change: TextChange) =>
  editText(context, placeId, change, () => change.text);

export function editDefinition(context: Context, placeId: string, change: FieldChange): Promise<Definition> {
  return editText(context, placeId, change, ({ dialect }, { located: { kind } }, text) => {
    if (!hasFrontmatter(kind))
      throw new AppError("invalid", "This file has no fields; send its whole text with PUT.");
    return setFields({ kind, dialect }, text, change.set);
  });
}

export function deleteDefinition(context: Context, placeId: string, removal: Removal): Promise<Definition> {
  return withCurrent(context, placeId, removal, "cannotRemove", async (place, current) => {
    const deleted = textOf(current);
    await checkNeighbours(context, place, current.examined, undefined);
    return carryOut(context, place, current, {
      action: "definition.delete",
      revision: "deleted",
      async perform() {
        await place.files.remove(current.path, deleted.bytes.toString());
        context.shelves.note(place, current.path, undefined);
        return deleted;
      },
    });
  });
}

/** 1.x takes the name from this key where there is one, so it must follow the file's. */
function withName({ dialect }: Place, from: CurrentFile, to: CurrentFile, text: string): string {
  const { kind, name } = to.located;
  const isNamed = !from.locked && name !== from.located.name && readFields(text)?.name !== undefined;
  return isNamed ? setFields({ kind, dialect }, text, { name }) : text;
}

export function moveDefinition(
  context: Context,
  placeId: string,
  { to, ...from }: Move,
): Promise<Definition> {
  return withCurrent(context, placeId, from, "cannotRemove", async (place, current) => {
    const target = await readCurrent(context, place, to);
    if (!hasFrontmatter(current.located.kind))
      throw new AppError("invalid", "Only agents, commands and skills are renamed.");
    if (target.located.kind !== current.located.kind)
      throw new AppError("invalid", "A definition cannot become one of another kind.");
    if (target.realPath !== to || current.realPath !== current.path)
      throw new AppError("invalid", "Nothing is renamed by way of a link.");
    // A skill's other files go with it.
    const [folder, newFolder] = [posix.dirname(current.path), posix.dirname(to)];
    const movesFolder =
      [current, target].every(({ located }) => located.kind === "skill" && !located.isFlat) &&
      folder !== newFolder;
    if (target.examined || (movesFolder && (await place.files.find(newFolder)).exists))
      throw new AppError(
        "conflict",
        `${movesFolder ? newFolder : to} exists already, so nothing was renamed.`,
      );
    if (movesFolder && posix.basename(current.path) !== posix.basename(to))
      throw new AppError("invalid", "Rename a skill and switch it on or off in two steps.");

    const before = textOf(current).bytes.toString();
    const text = withName(place, current, target, before);
    // A file that opencode passed over, or read more leniently, can now do harm.
    const moved = examineDraft(context, place, target, text);
    const isWoken =
      !target.located.isParked &&
      (current.located.isParked || moved.hazards.length > (current.examined?.hazards.length ?? 0));
    if (isWoken) validate(context, place, target, before, text);
    await checkNeighbours(context, place, current.examined, moved);

    return carryOut(context, place, current, {
      action: "definition.rename",
      revision: "renamed",
      to,
      async perform() {
        await (movesFolder
          ? place.files.move(folder, newFolder, true)
          : place.files.move(current.path, to, false));
        context.shelves.note(place, current.path, undefined);
        if (text !== before) await place.files.write(to, text, before);
        return textOf(await readCurrent(context, place, to));
      },
    });
  });
}

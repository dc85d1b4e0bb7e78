import { isUtf8 } from "node:buffer";
import { isListed, type Located, locate } from "@/lib/contracts/definitions/paths";
import type { DefinitionFile, DefinitionList, DefinitionsQuery } from "@/lib/contracts/definitions/shapes";
import { AppError } from "@/lib/contracts/errors";
import { slicePage } from "../db/helpers";
import { maskerFor } from "../masking/config-secrets";
import { maskFile } from "../masking/mask-file";
import type { Context } from "../runtime";
import { type ExaminedFile, examineFile, notUtf8, readWithinLimit, tooLarge } from "./examine-file";
import { type Place, presentPlace, requirePlace } from "./places";

export async function listDefinitions(
  context: Context,
  placeId: string,
  { kind, fresh, ...page }: DefinitionsQuery,
): Promise<DefinitionList> {
  const place = await requirePlace(context, placeId, "see");
  const { scan, outdated } = fresh
    ? { scan: await context.shelves.scan(place), outdated: null }
    : await context.shelves.glance(place);
  const listed = [...scan.files.values()]
    .map((file) => file.listed)
    .filter((file) => !kind || file.kind === kind);
  listed.sort((a, b) => (a.name < b.name ? -1 : Number(a.name > b.name)));
  return {
    ...slicePage(listed, page),
    place: presentPlace(context, place, scan.limits),
    readAt: scan.at,
    outdated,
  };
}

export const leavesFolders =
  "This is a link that leads out of the definition folders, so Wheelhouse neither shows nor changes it.";

export interface CurrentFile {
  path: string;
  located: Located;
  /** Undefined if a link leads out of the definition folders. */
  realPath: string | undefined;
  bytes?: Buffer;
  /** Undefined if there is no such file. */
  examined?: ExaminedFile;
  /** Why its text cannot be changed. */
  locked: string | null;
}

/** A config is masked more strictly, so it must not be read under another name. */
const isSameSort = (real: Located | undefined, given: Located) =>
  real !== undefined && (real.kind === "config") === (given.kind === "config");

/** The one way to a file by a path that someone gave us. */
export async function readCurrent(
  { masker, shelves }: Context,
  place: Place,
  path: string,
): Promise<CurrentFile> {
  const located = locate(path, place.isGlobal);
  if (!located)
    throw new AppError(
      "invalid",
      "The path is not that of an agent, a command, a skill, AGENTS.md or a file of Setup.",
    );
  const found = await place.files.find(path);
  const realPath =
    found.realPath && isSameSort(locate(found.realPath, place.isGlobal), located)
      ? found.realPath
      : undefined;
  const bytes = found.exists ? await readWithinLimit(place.files, path) : undefined;
  const examined = found.exists ? examineFile(masker, place.dialect, path, located, bytes) : undefined;
  if (isListed(located.kind)) shelves.note(place, path, examined);

  let locked = null;
  if (examined) locked = !bytes ? tooLarge : isUtf8(bytes) ? null : notUtf8;
  return { path, located, realPath, bytes, examined, locked: realPath ? locked : leavesFolders };
}

export async function openDefinition(
  context: Context,
  placeId: string,
  path: string,
): Promise<DefinitionFile> {
  const place = await requirePlace(context, placeId, "see");
  const [{ bytes, examined, locked }, limits] = await Promise.all([
    readCurrent(context, place, path),
    place.files.readLimits(),
  ]);
  return {
    path,
    version: examined?.listed.version ?? null,
    // What cannot be read as text cannot be masked either.
    text: locked ? null : maskFile(maskerFor(context.masker, path), bytes?.toString() ?? ""),
    locked,
    problems: examined?.listed.problems ?? [],
    place: presentPlace(context, place, limits),
  };
}

import { posix } from "node:path";
import pLimit from "p-limit";
import { configPaths, definitionFolders, locateDefinition } from "@/lib/contracts/definitions/paths";
import { type Finding, toFinding } from "@/lib/contracts/definitions/problems";
import { type ConfigReading, readConfig } from "@/lib/contracts/definitions/read-config";
import { AppError, isAppError } from "@/lib/contracts/errors";
import type { Masker } from "../masking/masker";
import type { Entry, Files } from "../opencode/workspace";
import { type ExaminedFile, examineFile, readWithinLimit, versionOf } from "./examine-file";
import type { Place } from "./places";

const maxEntries = 20_000;
// A link can lead back to its own folder.
const maxDepth = 8;
const readsAtOnce = 6;

type Source = Pick<Place, "files" | "dialect" | "isGlobal">;

export interface Scan {
  at: number;
  /** By path, in the order in which opencode applies them. */
  files: Map<string, ExaminedFile & { stamp?: string }>;
  configs: (Pick<ConfigReading, "fields" | "definitions" | "defaultAgent" | "fileReferences"> & {
    path: string;
    /** Unmasked. */
    text: string;
    hazards: Finding[];
  })[];
  limits: Awaited<ReturnType<Files["readLimits"]>>;
}

/** Lists each folder once, and asks for none that its parent does not show. */
export function createWalker(files: Files) {
  const listings = new Map<string, Promise<Entry[]>>();
  const limit = pLimit(readsAtOnce);
  let seen = 0;

  async function fetchListing(folder: string): Promise<Entry[]> {
    const entries = await limit(() => files.list(folder));
    seen += entries.length;
    if (seen > maxEntries)
      throw new AppError("too_large", `The definition folders hold more than ${maxEntries} files.`);
    return entries.sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  function list(folder: string): Promise<Entry[]> {
    const listing = listings.get(folder) ?? fetchListing(folder);
    listings.set(folder, listing);
    return listing;
  }

  async function find(path: string): Promise<Entry | undefined> {
    const folder = posix.dirname(path).replace(/^\.$/, "");
    if (folder && !(await find(folder))?.isFolder) return undefined;
    return (await list(folder)).find(({ name }) => name === posix.basename(path));
  }

  async function walk(
    path: string,
    entry: Entry | undefined,
    depth = 0,
  ): Promise<{ path: string; stamp?: string }[]> {
    if (!entry?.isFolder) return entry ? [{ path, stamp: entry.stamp }] : [];
    if (depth > maxDepth || entry.name === "node_modules" || entry.name === ".git") return [];
    const entries = await list(path);
    const below = await Promise.all(
      entries.filter(({ isFolder }) => isFolder).map((each) => walk(`${path}/${each.name}`, each, depth + 1)),
    );
    return [
      ...entries
        .filter(({ isFolder }) => !isFolder)
        .map(({ name, stamp }) => ({ path: `${path}/${name}`, stamp })),
      ...below.flat(),
    ];
  }

  return { find, walk: async (path: string) => walk(path, await find(path)), limit };
}

async function scanConfig(
  { files, dialect }: Source,
  walker: ReturnType<typeof createWalker>,
  path: string,
): Promise<Scan["configs"]> {
  const entry = await walker.find(path);
  const bytes = entry && !entry.isFolder && (await readWithinLimit(files, path));
  if (!bytes) return [];
  const { faults, ...reading } = readConfig(bytes.toString(), dialect);
  const fileReferences = reading.fileReferences
    .filter((reference) => !/^([/~]|\w:)/.test(reference))
    .map((reference) => posix.join(posix.dirname(path), reference))
    .filter((target) => !target.startsWith(".."));
  for (const target of fileReferences) {
    // A listing may leave links out, so this asks for the file itself.
    const found = await files.find(target);
    if (found.realPath && !found.exists)
      faults.push({ cause: `It refers to ${target}, which does not exist.`, harm: "breaks", at: 1 });
  }
  return [
    {
      ...reading,
      path,
      text: bytes.toString(),
      fileReferences,
      hazards: faults.map((fault) => toFinding("", dialect, fault, { [dialect]: fault.harm })),
    },
  ];
}

/** Reads what may have changed since `earlier`, and examines only what has. */
export async function scanPlace(masker: Masker, source: Source, earlier?: Scan): Promise<Scan> {
  const { files, dialect, isGlobal } = source;
  const at = Date.now();
  const walker = createWalker(files);
  const [found, configs, limits] = await Promise.all([
    Promise.all([...definitionFolders(isGlobal), "AGENTS.md"].map(walker.walk)),
    Promise.all(configPaths(isGlobal, dialect).map((path) => scanConfig(source, walker, path))),
    files.readLimits(),
  ]);

  async function examine(path: string, stamp: string | undefined) {
    const located = locateDefinition(path, isGlobal);
    if (!located) return undefined;
    const bytes = await walker.limit(() => readWithinLimit(files, path));
    const known = earlier?.files.get(path);
    return {
      ...(known?.listed.version === versionOf(bytes)
        ? known
        : examineFile(masker, dialect, path, located, bytes)),
      stamp,
    };
  }

  const examined = await Promise.all(
    found.flat().map(({ path, stamp }) => {
      const known = earlier?.files.get(path);
      if (stamp && known?.stamp === stamp) return known;
      // It may have been deleted since it was listed.
      return examine(path, stamp).catch((error) =>
        isAppError(error, "not_found") ? undefined : Promise.reject(error),
      );
    }),
  );
  return {
    at,
    files: new Map(examined.filter((file) => file !== undefined).map((file) => [file.listed.path, file])),
    configs: configs.flat(),
    limits,
  };
}

import { mergeLayers } from "@/lib/contracts/definitions/merge-layers";
import type { Kind } from "@/lib/contracts/definitions/paths";
import type { Settings } from "@/lib/contracts/definitions/reading";
import type { Blocker, OtherDefinition } from "@/lib/contracts/definitions/shapes";
import { isAppError } from "@/lib/contracts/errors";
import type { Loaded } from "../opencode/workspace";
import type { Runtime } from "../runtime";
import { toProblem } from "./examine-file";
import { openPlace, type Place } from "./places";
import type { Scan } from "./scan-place";

/** One of the definitions of a name. */
export interface Layer {
  placeId: string;
  path: string;
  isConfig: boolean;
  kind: Kind;
  settings: Settings;
}

export const keyOf = (kind: Kind, name: string) => `${kind} ${name}`;

/** From the lowest priority to the highest. */
export function layersOf(placeId: string, { configs, files }: Scan): Layer[] {
  return [
    ...configs.flatMap(({ path, definitions }) =>
      definitions.map((each) => ({ ...each, placeId, path, isConfig: true })),
    ),
    ...[...files].flatMap(([path, { located, settings }]) =>
      settings && located.kind !== "rules"
        ? { placeId, path, isConfig: false, kind: located.kind, settings }
        : [],
    ),
  ];
}

export function groupLayers(layers: Layer[]): Map<string, Layer[]> {
  const byName = new Map<string, Layer[]>();
  for (const layer of layers) {
    const key = keyOf(layer.kind, layer.settings.name);
    byName.set(key, [...(byName.get(key) ?? []), layer]);
  }
  return byName;
}

/** What the files together say about one name. 1.x takes only one markdown file from each directory. */
export function mergeGroup(dialect: Place["dialect"], layers: Layer[]): Settings | undefined {
  const isTaken = (layer: Layer) =>
    dialect === 2 ||
    layer.isConfig ||
    layer === layers.findLast(({ placeId, isConfig }) => placeId === layer.placeId && !isConfig);
  return (
    layers[0] &&
    mergeLayers(
      layers[0].kind,
      dialect,
      layers.filter(isTaken).map(({ settings }) => settings),
    )
  );
}

export function hazardsOf(placeId: string, { configs, files }: Scan, prefix = "") {
  const sources = [...configs, ...[...files].map(([path, { hazards }]) => ({ path, hazards }))];
  return sources.flatMap(({ path, hazards }) =>
    hazards.map((finding) => ({ placeId, path: prefix + path, finding })),
  );
}

export type Hazard = ReturnType<typeof hazardsOf>[number];

export const toBlocker = ({ masker }: Runtime, { placeId, path, finding }: Hazard): Blocker => ({
  placeId,
  path,
  ...toProblem(masker, finding),
});

/** All files that bear on a place, as they are now: the server's global ones, and its own. */
export async function surveyPlace(
  runtime: Runtime,
  place: Place,
  need: "global" | "global if known" = "global",
) {
  // 1.x cannot name its global directory while a file there is broken.
  const findGlobal = () =>
    openPlace(runtime, place.server).then(
      (global) => [global],
      (error) => (need === "global" || !isAppError(error, "refused") ? Promise.reject(error) : []),
    );
  const places = place.isGlobal ? [place] : [...(await findGlobal()), place];
  const scans = await Promise.all(
    places.map(async (each) => ({ id: each.id, scan: await runtime.shelves.scan(each) })),
  );
  const changed = await runtime.db
    .selectFrom("revisions")
    .select(["kind", "name"])
    .distinct()
    .where(
      "placeId",
      "in",
      places.map(({ id }) => id),
    )
    .execute();
  const onceHere = new Set(changed.map(({ kind, name }) => keyOf(kind, name)));
  const layers = groupLayers(scans.flatMap(({ id, scan }) => layersOf(id, scan)));

  /** Of something that the server has loaded. Undefined if a file of this place defines it. */
  function originOf({ kind, name, isBuiltIn }: Loaded): Pick<OtherDefinition, "origin" | "path"> | undefined {
    const own = layers.get(keyOf(kind, name)) ?? [];
    if (own.some(({ placeId, isConfig }) => placeId === place.id && !isConfig)) return undefined;
    const top = own.at(-1);
    if (top) return { origin: top.isConfig ? "config" : "global", path: top.path };
    return {
      origin: isBuiltIn ? "built-in" : onceHere.has(keyOf(kind, name)) ? "removed" : "elsewhere",
      path: null,
    };
  }

  return {
    own: scans.at(-1)?.scan as Scan,
    configs: scans.flatMap(({ scan }) => scan.configs),
    layers,
    originOf,
    hazards: place.dialect === 1 ? scans.flatMap(({ id, scan }) => hazardsOf(id, scan)) : [],
  };
}

export type Survey = Awaited<ReturnType<typeof surveyPlace>>;

import { posix } from "node:path";
import { isGlobalPlace } from "@/lib/contracts/definitions/paths";
import type { Layer } from "@/lib/contracts/setup";
import { openPlace, type Place } from "../definitions/places";
import type { Scan } from "../definitions/scan-place";
import { directoryKey, isWithin, withSlashes } from "../paths";
import type { Context } from "../runtime";

export type ConfigFile = Scan["configs"][number] & { placeId: string; layer: Layer };

export const layerOfFile = (placeId: string, path: string): Layer =>
  isGlobalPlace(placeId) ? "global" : path.startsWith(".opencode/") ? ".opencode" : "project";

/** The config files that bear on a place and that we can read, the lowest first. */
export async function readConfigs(context: Context, place: Place) {
  const global = place.isGlobal ? place : await openPlace(context, place.server);
  const configs: ConfigFile[] = [];
  for (const each of new Set([global, place]))
    for (const config of (await context.shelves.scan(each)).configs)
      configs.push({ ...config, placeId: each.id, layer: layerOfFile(each.id, config.path) });
  // The one that wins, so that what is written there takes effect.
  const target = configs.findLast(({ placeId }) => placeId === place.id)?.path ?? "opencode.json";
  return { global, configs, target };
}

const managedFolder = /^(\/etc|\/Library\/Application Support|\w:\/ProgramData)\/opencode\//i;

/** Of a path on the server. */
export function layerOfPath(path: string | undefined, place: Place, global: Place): Layer {
  if (path === undefined) return "environment";
  const [slashed, key] = [withSlashes(path), directoryKey(path)];
  if (isWithin(directoryKey(global.directory), key)) return "global";
  if (managedFolder.test(slashed)) return "managed";
  if (slashed.includes("/.opencode/")) return ".opencode";
  return isWithin(directoryKey(posix.dirname(slashed)), directoryKey(place.directory)) &&
    /\/opencode\.jsonc?$/.test(slashed)
    ? "project"
    : "custom";
}

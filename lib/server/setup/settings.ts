import { isDeepStrictEqual } from "node:util";
import { valueAt } from "@/lib/contracts/definitions/edit-config";
import { type Fields, isFields } from "@/lib/contracts/definitions/frontmatter";
import { isAppError } from "@/lib/contracts/errors";
import { shortened } from "@/lib/contracts/format";
import type { EffectiveSettings } from "@/lib/contracts/setup";
import { type Place, requirePlace } from "../definitions/places";
import { askServerFor } from "../definitions/read-live";
import { surveyPlace } from "../definitions/survey";
import { hideSettings } from "../masking/hide-settings";
import type { LoadedSetup } from "../opencode/workspace";
import type { Context } from "../runtime";
import { type ConfigFile, layerOfFile, layerOfPath, readConfigs } from "./configs";

type Setting = EffectiveSettings["settings"][number];

const misnamed = "opencode reads only opencode.json and opencode.jsonc.";
const ignoredFiles = {
  ".opencode.json": misnamed,
  ".opencode.jsonc": misnamed,
  ".opencode/config.json": misnamed,
  ".mcp.json": "This is Claude Code's. Import it to use its servers.",
};
const addingUp = ["permissions", "policies", "plugins", "instructions", "skills"];

function leavesOf(value: unknown, path: string[] = []): [path: string[], value: unknown][] {
  if (isFields(value)) return Object.entries(value).flatMap(([key, each]) => leavesOf(each, [...path, key]));
  return value === undefined || path[0] === "$schema" || (Array.isArray(value) && value.length === 0)
    ? []
    : [[path, value]];
}

const describe = (path: string[], value: unknown) => ({
  key: path.join("."),
  value: shortened(typeof value === "string" ? value : JSON.stringify(value), 400),
});

/** 1.x names no sources, so a value belongs to the highest file that has it. */
function explainMerged({ masker }: Context, merged: Fields, configs: ConfigFile[]): Setting[] {
  const files = configs.map((config) => ({ ...config, fields: hideSettings(masker, config.fields) }));
  return leavesOf(merged).flatMap(([key, value]): Setting[] => {
    const file = files.findLast(({ fields }) => valueAt(fields, key) !== undefined);
    const written = valueAt(file?.fields, key);
    // What a reference stands for stays on the server.
    const isReference = /\{(env|file):/.test(JSON.stringify(written) ?? "");
    if (file && (isReference || Array.isArray(value) || isDeepStrictEqual(written, value)))
      return [{ ...describe(key, isReference ? written : value), layer: file.layer, path: file.path }];
    // These come from markdown files and plugin folders too.
    return /^(agent|command|mode|plugin|username)$/.test(key[0] ?? "")
      ? []
      : [{ ...describe(key, value), layer: "elsewhere", path: null }];
  });
}

function explainDocuments(
  documents: NonNullable<LoadedSetup["documents"]>,
  place: Place,
  global: Place,
): Setting[] {
  const settings = new Map<string, Setting>();
  for (const [index, { path, settings: fields }] of documents.entries())
    for (const [key, value] of leavesOf(fields)) {
      const slot = JSON.stringify([key, addingUp.includes(key.at(-1) ?? "") && index]);
      settings.set(slot, {
        ...describe(key, value),
        layer: layerOfPath(path, place, global),
        path: path ?? null,
      });
    }
  return [...settings.values()];
}

export async function askForSetup(context: Context, place: Place): Promise<LoadedSetup> {
  return askServerFor(place, await surveyPlace(context, place), place.workspace.readSetup);
}

export async function readSettings(context: Context, placeId: string): Promise<EffectiveSettings> {
  const place = await requirePlace(context, placeId, "see");
  const { global, configs, target } = await readConfigs(context, place);
  const files = configs.map(({ placeId: id, path, layer }) => ({ placeId: id, path, layer, exists: true }));
  if (!files.some((file) => file.placeId === placeId))
    files.push({ placeId, path: target, layer: layerOfFile(placeId, target), exists: false });

  const ignored = [];
  for (const [path, reason] of Object.entries(ignoredFiles))
    if ((await place.files.find(path)).exists) ignored.push({ path, reason });
  if (place.dialect === 2 && (await global.files.find("config.json")).exists)
    ignored.push({ path: `${global.directory}/config.json`, reason: "Only opencode 1 reads this one." });

  const loaded = await askForSetup(context, place).catch((error) =>
    isAppError(error) ? error : Promise.reject(error),
  );
  if (isAppError(loaded)) return { files, ignored, settings: [], unknown: loaded.message };
  const settings = loaded.documents
    ? explainDocuments(loaded.documents, place, global)
    : explainMerged(context, loaded.merged ?? {}, configs);
  return {
    files,
    ignored,
    settings: settings.sort((a, b) => (a.key.split(".")[0] ?? "").localeCompare(b.key.split(".")[0] ?? "")),
    unknown: null,
  };
}

export const readConfigSchema = async (context: Context, placeId: string) => ({
  ...(await (await requirePlace(context, placeId, "see")).workspace.readConfigSchema()),
});

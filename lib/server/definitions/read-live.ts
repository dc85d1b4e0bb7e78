import { setFields } from "@/lib/contracts/definitions/edit-fields";
import { expandHome } from "@/lib/contracts/definitions/merge-layers";
import { isGlobalPlace, type Kind, locate } from "@/lib/contracts/definitions/paths";
import type { FileState, Live } from "@/lib/contracts/definitions/shapes";
import { AppError, isAppError } from "@/lib/contracts/errors";
import { notFound } from "../access/server-access";
import { maskFile } from "../masking/mask-file";
import { isBadRequest } from "../opencode/transport";
import type { Catalogue, Loaded } from "../opencode/workspace";
import type { Context } from "../runtime";
import { findDifferences, withoutEnding, type Yardstick, yardstickOf } from "./compare-live";
import { type Place, requirePlace } from "./places";
import { type Hazard, keyOf, mergeGroup, type Survey, surveyPlace, toBlocker } from "./survey";

/** Asking makes 1.x load the directory. It remembers a failure until it restarts, and repairs a global file only once. */
const forbidsLoading = ({ placeId, finding }: Hazard) =>
  finding.harm[1] === "breaks" || finding.harm[1] === "unchecked" || isGlobalPlace(placeId);

export const askServer = (place: Place, survey: Survey): Promise<Catalogue> =>
  askServerFor(place, survey, place.workspace.readCatalogue);

export async function askServerFor<Answer>(
  place: Place,
  { hazards }: Survey,
  ask: (directory: string | undefined) => Promise<Answer>,
): Promise<Answer> {
  const hazard = hazards.find(forbidsLoading);
  if (hazard)
    throw new AppError("conflict", `opencode is not asked what it has loaded until ${hazard.path} is fixed.`);
  return ask(place.isGlobal ? undefined : place.directory).catch((error) => {
    if (!isBadRequest(error)) throw error;
    throw new AppError(
      "conflict",
      "opencode refuses this project. It remembers a broken file even once that is fixed, so restart it.",
    );
  });
}

type LoadedByKey = Map<string, Loaded>;

function compareFiles(
  place: Place,
  survey: Survey,
  loaded: LoadedByKey,
  yardstick: Yardstick,
  waiting: Set<string>,
): Live["files"] {
  const states = [...survey.own.files].flatMap(([path, { listed, settings }]): [string, FileState][] => {
    if (listed.kind === "rules") return [];
    const key = keyOf(listed.kind, listed.name);
    const layers = survey.layers.get(key) ?? [];
    const [live, saved] = [loaded.get(key), mergeGroup(place.dialect, layers)];
    const state = (name: FileState["state"], differences: string[] = []): [string, FileState][] => [
      [path, { state: name, differences }],
    ];

    if (waiting.has(path)) return state("not-live");
    if (listed.disabled)
      return state(live && !live.isBuiltIn && (!saved || saved.disabled) ? "not-live" : "off");
    if (!settings || !saved || !live) return state("not-live");
    const addsUp = place.dialect === 2 && listed.kind === "agent";
    if (!addsUp && layers.at(-1)?.path !== path) return state("overridden");
    const differences = findDifferences(live, saved, yardstick);
    return state(differences.length > 0 ? "not-live" : "live", differences);
  });
  return Object.fromEntries(states);
}

/** What applies to an agent before the rules of this file do. */
function findInherited(
  place: Place,
  survey: Survey,
  loaded: LoadedByKey,
  { dialect, home, commonRules }: Yardstick,
  path: string,
): Live["inherited"] {
  const key = keyOf(
    "agent",
    survey.own.files.get(path)?.listed.name ?? locate(path, place.isGlobal)?.name ?? "",
  );
  const layers = survey.layers.get(key) ?? [];
  const isRival = (placeId: string, other: string) =>
    placeId === place.id && (dialect === 1 || other >= path);
  const below = layers.filter((layer) => layer.isConfig || !isRival(layer.placeId, layer.path));
  const live = loaded.get(key);
  const saved = expandHome(mergeGroup(dialect, layers)?.rules ?? [], dialect, home);
  return {
    rules: live?.isBuiltIn ? (withoutEnding(live.rules, saved) ?? live.rules) : commonRules,
    layers: below.map(({ settings: { rules, permission } }) => ({ rules, permission })),
  };
}

/** The files saved since a reload began to wait. The server cannot have those yet, whatever it reports. */
async function readReload({ db }: Context, placeId: string) {
  const reload = await db.selectFrom("reloads").selectAll().where("placeId", "=", placeId).executeTakeFirst();
  if (!reload) return { reload: null, waiting: new Set<string>() };
  const saved = await db
    .selectFrom("revisions")
    .select("path")
    .where("placeId", "=", placeId)
    .where("at", ">=", reload.since)
    .execute();
  return { reload: { held: reload.held }, waiting: new Set(saved.map(({ path }) => path)) };
}

export async function readLive(context: Context, placeId: string, path?: string): Promise<Live> {
  const place = await requirePlace(context, placeId, "see");
  const [survey, { reload, waiting }] = await Promise.all([
    surveyPlace(context, place),
    readReload(context, placeId),
  ]);
  const known = { blockers: survey.hazards.map((hazard) => toBlocker(context, hazard)), reload };
  const catalogue = await askServer(place, survey).catch((error) =>
    isAppError(error) ? error : Promise.reject(error),
  );
  if (isAppError(catalogue))
    return { ...known, unknown: catalogue.message, files: {}, others: [], agents: [], models: [], home: "~" };

  const { definitions, models, home } = catalogue;
  const loaded = new Map(definitions.map((each) => [keyOf(each.kind, each.name), each]));
  const yardstick = yardstickOf(place.dialect, catalogue);
  const others = definitions.flatMap((each) => {
    const { kind, name, description = null, mode = null, hidden = false } = each;
    const origin = survey.originOf(each);
    return origin ? { kind, name, description, mode, hidden, ...origin } : [];
  });
  const inherited = path === undefined ? undefined : findInherited(place, survey, loaded, yardstick, path);
  return {
    ...known,
    ...context.masker.json(structuredClone({ others, inherited })),
    unknown: null,
    files: compareFiles(place, survey, loaded, yardstick, waiting),
    agents: definitions.filter(({ kind, hidden }) => kind === "agent" && !hidden).map(({ name }) => name),
    models,
    home,
  };
}

/** A file's body replaces the prompt even when it is empty, so an override starts as a copy. */
export async function draftOverride(
  context: Context,
  placeId: string,
  { kind, name }: { kind: Kind; name: string },
): Promise<{ text: string }> {
  const place = await requirePlace(context, placeId, "see");
  const survey = await surveyPlace(context, place);
  const live = (await askServer(place, survey)).definitions.find(
    (each) => each.kind === kind && each.name === name,
  );
  if (!live) throw notFound(kind);
  // We do not show what lies behind a link, and this may.
  const isKnown = survey.originOf(live)?.origin !== "elsewhere";
  const saved = mergeGroup(place.dialect, survey.layers.get(keyOf(kind, name)) ?? []);
  const { description, mode, agent, model, subtask, body } = {
    ...saved,
    ...live,
    body: live.body ?? saved?.body,
  };
  const fields = {
    agent: { description, mode },
    command: { description, agent, model, subtask },
    skill: { name, description },
    rules: {},
    config: {},
    text: {},
  }[kind];
  const given = Object.entries({ ...fields, body: (isKnown && body) || undefined }).filter(
    ([, value]) => value !== undefined,
  );
  return {
    text: maskFile(
      context.masker,
      setFields({ kind, dialect: place.dialect }, "", Object.fromEntries(given)),
    ),
  };
}

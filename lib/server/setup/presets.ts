import { emptyConfig, requireConfig } from "@/lib/contracts/definitions/edit-config";
import { type Fields, isFields } from "@/lib/contracts/definitions/frontmatter";
import { expandHome, mergeFields } from "@/lib/contracts/definitions/merge-layers";
import { actionFor, joinTools, rulesOf } from "@/lib/contracts/definitions/read-agent";
import { readConfig } from "@/lib/contracts/definitions/read-config";
import type { Dialect } from "@/lib/contracts/dialect";
import { AppError } from "@/lib/contracts/errors";
import { type PresetName, presets } from "@/lib/contracts/presets";
import { effects, findDecidingRule, type Rule } from "@/lib/contracts/rules";
import type { Applying, Plan } from "@/lib/contracts/setup";
import { withoutEnding } from "../definitions/compare-live";
import type { Place } from "../definitions/places";
import { askServer } from "../definitions/read-live";
import { keyOf, type Layer, mergeGroup, surveyPlace } from "../definitions/survey";
import type { Context } from "../runtime";
import { readConfigs } from "./configs";
import { carryOutPlan, type Existing, readExisting, requireEditable, type Step } from "./plans";
import { type RuleBook, tailOf, tighten } from "./tighten";

const asMap = (permission: unknown) => joinTools({ permission });

/** 1.x merges the files' maps, and 2.x joins their lists. */
function commonRulesOf(dialect: Dialect, configs: Fields[]): Rule[] {
  if (dialect === 1) {
    const merge = (pick: (config: Fields) => Fields) =>
      configs.map(pick).reduce((lower, upper) => mergeFields(lower, upper), {});
    return rulesOf(
      mergeFields(
        joinTools({ tools: merge(({ tools }) => (isFields(tools) ? tools : {})) }),
        merge(({ permission }) => asMap(permission)),
      ),
    );
  }
  return configs.flatMap(({ tools, permission, permissions }) => [
    ...[...rulesOf(joinTools({ tools })), ...rulesOf(permission)].map((rule) => ({
      ...rule,
      action: actionFor(rule.action, 2),
    })),
    ...(Array.isArray(permissions) ? permissions : []).map(({ action, resource, effect }) => ({
      action,
      pattern: resource,
      effect,
    })),
  ]);
}

/** Works out the rules from the files. That holds only if the server's own agree with it, which is checked here. */
export async function openRuleBook(context: Context, place: Place): Promise<RuleBook & { file: Existing }> {
  const { dialect } = place;
  const { configs, target } = await readConfigs(context, place);
  const survey = await surveyPlace(context, place);
  const { definitions, home } = await askServer(place, survey);
  const file = await readExisting(context, place, target);
  const isTarget = ({ placeId, path }: { placeId: string; path: string }) =>
    placeId === place.id && path === target;
  const lower = configs.filter((config) => !isTarget(config)).map(({ fields = {} }) => fields);

  function writtenRules(text: string, agent: string | undefined): Rule[] {
    const others = (survey.layers.get(keyOf("agent", agent ?? "")) ?? []).filter((layer) => !isTarget(layer));
    const own = readConfig(text, dialect)
      .definitions.filter(({ kind, settings }) => kind === "agent" && settings.name === agent)
      .map((each): Layer => ({ ...each, placeId: place.id, path: target, isConfig: true }));
    const isAbove = (layer: Layer) => layer.placeId === place.id && !layer.isConfig;
    const agentRules =
      mergeGroup(dialect, [...others.filter((layer) => !isAbove(layer)), ...own, ...others.filter(isAbove)])
        ?.rules ?? [];
    return expandHome(
      [...commonRulesOf(dialect, [...lower, requireConfig(text, dialect)]), ...agentRules],
      dialect,
      home,
    );
  }

  const builtIn = new Map<string, Rule[]>();
  for (const { kind, name, rules, isBuiltIn } of definitions) {
    if (kind !== "agent") continue;
    const before = withoutEnding(rules, writtenRules(file.text ?? "", name));
    if (before) builtIn.set(name, before);
    // Any other has its own rules after the config's, wherever they are written.
    else if (isBuiltIn)
      throw new AppError(
        "conflict",
        "The rules in force are not those of the config files: a reload is still to come, or some are set elsewhere.",
      );
  }
  const defaults = builtIn.get("build") ?? builtIn.get("general") ?? [];
  return {
    dialect,
    home,
    file,
    agents: [...builtIn.keys()],
    rulesWith: (text, agent) => [...(builtIn.get(agent ?? "") ?? defaults), ...writtenRules(text, agent)],
  };
}

export async function planPreset(context: Context, place: Place, name: PresetName): Promise<Step> {
  const { file, ...book } = await openRuleBook(context, place);
  const { rules, label } = presets[name];
  const original = file.text ?? emptyConfig;
  const after = tighten(book, original, rules);
  const isLooser = (agent: string) =>
    rules.some(({ action, pattern, effect }) => {
      const found = findDecidingRule(
        tailOf(book.rulesWith(after, agent), action, book.dialect),
        action,
        pattern.replaceAll("*", "x"),
      );
      return effects.indexOf(found?.effect ?? "allow") < effects.indexOf(effect);
    });
  const exempt = book.agents.filter(isLooser);
  const notes = exempt.length > 0 ? [`Rules of their own still allow more to: ${exempt.join(", ")}.`] : [];
  if (after === original)
    return { placeId: place.id, from: label, notes: ["It is in force already.", ...notes], isMet: true };
  if (after.split('"plan"').length > original.split('"plan"').length)
    notes.push("Built-in agents' denials are written out, since the new rules would otherwise lift them.");
  return { placeId: place.id, from: label, notes, edit: { file, after } };
}

export async function applyPreset(
  context: Context,
  placeId: string,
  { preset, ...applying }: Applying & { preset: PresetName },
): Promise<Plan> {
  return carryOutPlan(
    context,
    [await planPreset(context, await requireEditable(context, placeId), preset)],
    applying,
  );
}

import { isDeepStrictEqual } from "node:util";
import { expandHome } from "@/lib/contracts/definitions/merge-layers";
import type { Settings } from "@/lib/contracts/definitions/reading";
import type { Dialect } from "@/lib/contracts/dialect";
import { isSameRule, type Rule } from "@/lib/contracts/rules";
import type { Catalogue, Loaded } from "../opencode/workspace";

/** opencode's defaults and the config's rules. No route gives these alone, but every built-in agent has them. */
export function findCommonRules({ definitions }: Catalogue): Rule[] {
  const builtIn = definitions.filter(({ kind, isBuiltIn }) => kind === "agent" && isBuiltIn);
  // This one adds nothing to them but one rule that denies all.
  const plainest = builtIn.find(({ name }) => name === "title") ?? builtIn[0];
  return (
    plainest?.rules.filter((rule) =>
      builtIn.every(({ rules }) => rules.some((each) => isSameRule(rule, each))),
    ) ?? []
  );
}

/** The rules before `own`, if the list ends with those. */
export function withoutEnding(rules: Rule[], own: Rule[]): Rule[] | undefined {
  const start = rules.length - own.length;
  return start >= 0 && own.every((rule, index) => isSameRule(rule, rules[start + index]))
    ? rules.slice(0, start)
    : undefined;
}

export function yardstickOf(dialect: Dialect, catalogue: Catalogue) {
  const commonRules = findCommonRules(catalogue);
  const plainest = catalogue.definitions.find(({ kind, name }) => kind === "agent" && name === "title");
  return {
    dialect,
    home: catalogue.home,
    commonRules,
    hasConfigRules: isDeepStrictEqual(plainest?.rules.at(-1), commonRules.at(-1)),
  };
}

export type Yardstick = ReturnType<typeof yardstickOf>;

function hasRules(
  loaded: Loaded,
  saved: Settings,
  { dialect, home, commonRules, hasConfigRules }: Yardstick,
): boolean {
  const before = withoutEnding(loaded.rules, expandHome(saved.rules, dialect, home));
  if (!before) return false;
  // A built-in agent's own rules are known to end only where the config's follow them.
  if (loaded.isBuiltIn) return !hasConfigRules || isDeepStrictEqual(before.at(-1), commonRules.at(-1));
  // Anything more would be a rule that has since been taken out of the file.
  return (
    isDeepStrictEqual(before.at(-1), commonRules.at(-1)) &&
    before.every((rule) => commonRules.some((each) => isSameRule(rule, each)))
  );
}

/** The fields in which the server differs from the files, as far as it reports them. */
export function findDifferences(loaded: Loaded, saved: Settings, yardstick: Yardstick): string[] {
  const isAgent = loaded.kind === "agent";
  const optionKeys = Object.keys({ ...loaded.options, ...saved.options });
  const comparable = (settings: Loaded | Settings) => ({
    description: settings.description,
    ...(loaded.body !== undefined && {
      text: settings.body?.trim(),
      model: settings.model,
      agent: settings.agent,
      subtask: settings.subtask,
    }),
    ...(isAgent && {
      mode: settings.mode,
      variant: settings.variant,
      color: settings.color,
      steps: settings.steps,
      hidden: settings.hidden || undefined,
      ...Object.fromEntries(
        optionKeys.map((key) => [`option ${key}`, JSON.stringify(settings.options?.[key])]),
      ),
    }),
  });
  const live: Record<string, unknown> = comparable(loaded);
  const defaultMode =
    isAgent && !loaded.isBuiltIn ? (yardstick.dialect === 1 ? "all" : "primary") : undefined;
  const differing = Object.entries(comparable({ ...saved, mode: saved.mode ?? defaultMode }))
    // What a file leaves unset, a built-in agent has of its own.
    .filter(
      ([field, value]) => value !== live[field] && !(value === undefined && isAgent && loaded.isBuiltIn),
    )
    .map(([field]) => field);
  return isAgent && !hasRules(loaded, saved, yardstick) ? [...differing, "rules"] : differing;
}

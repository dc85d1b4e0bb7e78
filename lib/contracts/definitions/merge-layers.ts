import type { Dialect } from "../dialect";
import type { Rule } from "../rules";
import { type Fields, isFields } from "./frontmatter";
import type { Kind } from "./paths";
import { rulesOf } from "./read-agent";
import type { Settings } from "./reading";

/** A key of both keeps the place that it has in the lower one. */
export function mergeFields(lower: Fields = {}, upper: Fields = {}): Fields {
  const merged = Object.entries(upper).flatMap(([key, value]) => {
    const below = lower[key];
    if (value === undefined) return [];
    return [[key, isFields(below) && isFields(value) ? mergeFields(below, value) : value]];
  });
  return { ...lower, ...Object.fromEntries(merged) };
}

/** One name defined in several places, from the lowest priority to the highest. Only agents add up. */
export function mergeLayers(kind: Kind, dialect: Dialect, layers: Settings[]): Settings | undefined {
  if (kind === "skill" || (kind === "command" && dialect === 2) || layers.length < 2) return layers.at(-1);
  const merged = layers.reduce(
    (lower, upper) => mergeFields(lower, { ...upper }),
    {} as Fields,
  ) as unknown as Settings;
  return {
    ...merged,
    rules: dialect === 1 ? rulesOf(merged.permission) : layers.flatMap(({ rules }) => rules),
  };
}

/** 1.x expands a leading `~` in every pattern, and 2.x only where the pattern is a path. */
export function expandHome(rules: Rule[], dialect: Dialect, home: string): Rule[] {
  return rules.map((rule) =>
    dialect === 1 || ["external_directory", "read", "edit"].includes(rule.action)
      ? { ...rule, pattern: rule.pattern.replace(/^(~|\$HOME)(?=\/|$)/, () => home) }
      : rule,
  );
}

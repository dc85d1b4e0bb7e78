import type { Dialect } from "../dialect";
import { isSameRule, type Rule } from "../rules";
import { expandHome, mergeLayers } from "./merge-layers";
import type { Settings } from "./reading";
import type { Live } from "./shapes";

/** All rules that would apply to an agent with these settings, in order. */
export function rulesInForce(
  settings: Settings,
  dialect: Dialect,
  { inherited, home }: Pick<Live, "inherited" | "home">,
): (Rule & { isOwn: boolean })[] {
  const layers = (inherited?.layers ?? []).map((layer) => ({ ...layer, name: settings.name, body: "" }));
  const merged = mergeLayers("agent", dialect, [...layers, settings])?.rules ?? [];
  return [
    ...(inherited?.rules ?? []).map((rule) => ({ ...rule, isOwn: false })),
    ...expandHome(merged, dialect, home).map((rule, index) => ({
      ...rule,
      isOwn: settings.rules.some((own) => isSameRule(own, merged[index])),
    })),
  ];
}

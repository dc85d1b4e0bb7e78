import { hasSecretAddress } from "./config-secrets";
import type { Masker } from "./masker";

/** A server fills in `{env:…}` before it reports, so below these keys anything can be a secret. */
const guarded =
  /^(options|settings|headers|body|request|env|environment|command|url|oauth)$|(secret|token|password|key)$/i;

const notShown = "set, but not shown";

/** A server's settings without what could be a secret. */
export function hideSettings<Settings>(masker: Masker, settings: Settings): Settings {
  function hide(value: unknown, path: string[]): unknown {
    // At the top `command` holds the commands, and a rule's patterns are anyone's words.
    const isGuarded = path.length > 1 && guarded.test(path.at(-1) ?? "") && !path.includes("permission");
    const isEmpty = typeof value === "object" && Object.keys(value ?? {}).length === 0;
    if ((isGuarded && !isEmpty) || (typeof value === "string" && hasSecretAddress(value))) return notShown;
    if (Array.isArray(value))
      return value.map((each, index) =>
        Array.isArray(each) ? hide(each[0], path) : hide(each, [...path, `${index}`]),
      );
    if (typeof value !== "object" || value === null)
      return typeof value === "string" ? masker.text(value) : value;
    return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, hide(each, [...path, key])]));
  }
  return hide(settings, []) as Settings;
}

import { AppError } from "./errors";

export const maxJsonDepth = 100;
/** For JSON that may hold a whole session. */
export const maxSessionValues = 5_000_000;

/** Past the closing quote of the string that opens at `start`. */
function endOfString(json: string, start: number): number {
  for (let quote = json.indexOf('"', start + 1); quote >= 0; quote = json.indexOf('"', quote + 1)) {
    let before = quote - 1;
    while (json[before] === "\\") before--;
    if ((quote - before) % 2 === 1) return quote + 1;
  }
  return json.length;
}

/**
 * For text that is about to be parsed. Its size alone is no bound: `{},` takes twenty times its length in memory,
 * and whatever walks a deep value runs out of stack.
 */
export function checkJsonLimits(json: string, maxValues: number, maxDepth = maxJsonDepth): void {
  let depth = 0;
  let values = 0;
  for (let place = 0; place < json.length;) {
    const sign = json[place];
    place = sign === '"' ? endOfString(json, place) : place + 1;
    const opens = sign === "[" || sign === "{";
    if (sign === "]" || sign === "}") depth--;
    if (opens && ++depth > maxDepth)
      throw new AppError("too_large", `The JSON is nested more than ${maxDepth} deep.`);
    if ((opens || sign === ",") && ++values > maxValues)
      throw new AppError("too_large", `The JSON holds more than ${maxValues} values.`);
  }
}

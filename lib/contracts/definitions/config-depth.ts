import { visit } from "jsonc-parser";
import { maxJsonDepth } from "../json-limits";

export const nestedTooDeeply = `is nested more than ${maxJsonDepth} deep`;

/** For JSON with comments, whose parser recurses. It is asked itself, since it has its own way past a stray bracket. */
export function isNestedTooDeeply(text: string): boolean {
  let depth = 0;
  function enter(): void {
    if (++depth > maxJsonDepth) throw new RangeError(nestedTooDeeply);
  }
  const leave = () => void depth--;
  try {
    visit(text, { onObjectBegin: enter, onArrayBegin: enter, onObjectEnd: leave, onArrayEnd: leave });
    return false;
  } catch {
    return true;
  }
}

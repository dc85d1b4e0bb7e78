import * as fc from "fast-check";
import { expect, test } from "vitest";
import { jumbleOf } from "@/lib/testing/hostile-text";
import { checkJsonLimits } from "./json-limits";

const isNested = (value) => typeof value === "object" && value !== null;
const depthOf = (value) => (isNested(value) ? 1 + Math.max(0, ...Object.values(value).map(depthOf)) : 0);

test("JSON is refused by its depth and its values, whatever its strings hold", async () => {
  const texts = fc.array(jumbleOf(['"', "\\", "[", "}", ","]), { minLength: 1 });
  await fc.assert(
    fc.property(texts, fc.jsonValue(), (strings, value) => {
      const json = JSON.stringify([...strings, value]);
      const depth = 1 + depthOf(value);
      checkJsonLimits(json, Infinity, depth);
      expect(() => checkJsonLimits(json, Infinity, depth - 1)).toThrow("nested more than");
      checkJsonLimits(JSON.stringify(strings), strings.length);
      expect(() => checkJsonLimits(JSON.stringify(strings), strings.length - 1)).toThrow("holds more than");
    }),
  );
});

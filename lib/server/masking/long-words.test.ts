import * as fc from "fast-check";
import { expect, test } from "vitest";
import { linesWithLongWords } from "./long-words";

test("keeps exactly the lines that a plain search keeps", async () => {
  const piece = fc.oneof(
    fc.constantFrom("\n", " ", "."),
    fc.nat(25).map((length) => "a".repeat(length)),
  );
  await fc.assert(
    fc.property(fc.array(piece, { maxLength: 40 }), (pieces) => {
      const text = pieces.join("");
      expect(linesWithLongWords(text)).toBe(
        text
          .split("\n")
          .filter((line) => /a{20}/.test(line))
          .join("\n"),
      );
    }),
    { numRuns: 2000 },
  );
});

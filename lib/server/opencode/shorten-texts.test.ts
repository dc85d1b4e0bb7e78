import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { maxTextBytes, shortenTexts } from "./shorten-texts";

function shorten(json: string, chunkSize: number): Promise<string> {
  const bytes = Buffer.from(json);
  const chunks = Array.from({ length: Math.ceil(bytes.length / chunkSize) }, (_, index) =>
    bytes.subarray(index * chunkSize, (index + 1) * chunkSize),
  );
  return text(shortenTexts(Readable.from(chunks)));
}

test("JSON without an overlong text passes as it is, however it is divided", () =>
  fc.assert(
    fc.asyncProperty(
      fc.json({ stringUnit: "binary" }),
      fc.integer({ min: 1, max: 20 }),
      async (json, size) => {
        expect(await shorten(json, size)).toBe(json);
      },
    ),
  ));

test.each([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12])(
  "a cut falls between characters and between escapes (%i bytes into them)",
  async (shift) => {
    const long = " ".repeat(maxTextBytes - shift) + '"\u0001测\\'.repeat(10);
    const [cut, next] = JSON.parse(await shorten(JSON.stringify([long, 'next "one"']), 65_537));
    const [kept, notice] = cut.split("\n");
    expect(kept.length).toBeGreaterThanOrEqual(maxTextBytes - shift);
    expect([long.startsWith(kept), notice, next]).toEqual([
      true,
      expect.stringContaining("cut this text"),
      'next "one"',
    ]);
  },
);

test("an attachment of 20 MiB stays whole", async () => {
  const json = JSON.stringify({
    url: `data:image/png;base64,${Buffer.alloc(20 * 2 ** 20, "wheel").toString("base64")}`,
  });
  expect((await shorten(json, 65_536)) === json).toBe(true);
});

test("a quote that a stream's comment leaves open ends with its line", async () => {
  const stream = `: "\ndata: [${"1,".repeat(maxTextBytes)}1]\n\n`;
  expect((await shorten(stream, 65_536)) === stream).toBe(true);
});

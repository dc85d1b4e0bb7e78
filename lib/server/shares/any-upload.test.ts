import * as fc from "fast-check";
import { expect, test } from "vitest";
import { hostileText, unlessRefused } from "@/lib/testing/hostile-text";
import { call } from "@/lib/testing/made-up-sessions";
import { createMasker } from "../masking/masker";
import { writeExportFile } from "../opencode/export-file";
import { copyFile } from "./copy-transcript";

const masker = createMasker();
const upload = (text: string) => copyFile(masker, Buffer.from(text));

const fromV2 = {
  info: { id: "ses_1", title: "A title", location: { directory: "/code" } },
  messages: [
    { id: "msg_1", type: "user", time: { created: 1 }, text: "Go." },
    call("msg_2", 2, 0.5, { tools: ["shell", "edit"] }),
  ],
};
const fromV1 = writeExportFile({ ...upload(JSON.stringify(fromV2)), dialect: 1 });

/** With the value at this position, counted from the leaves up, replaced. */
function withValue(file: object, position: number, value: unknown): string {
  let count = 0;
  return JSON.stringify(JSON.parse(JSON.stringify(file), (_, each) => (count++ === position ? value : each)));
}

test("a session with any one value replaced is refused in words, or can be exported again", async () => {
  const value = fc.oneof(fc.constantFrom(undefined, null, [null], {}, -1e308), fc.jsonValue({ maxDepth: 2 }));
  await fc.assert(
    fc.property(fc.constantFrom(fromV1, fromV2), fc.nat(100), value, (file, position, replacement) => {
      const copy = unlessRefused(() => upload(withValue(file, position, replacement) ?? ""));
      if (copy) expect(upload(JSON.stringify(writeExportFile(copy))).root.title).toBe(copy.root.title);
    }),
  );
});

test("a file that is no session is refused in words", async () => {
  const pieces = [
    "{",
    "}",
    "[",
    "]",
    '"',
    "\\",
    ",",
    "\n",
    " ",
    "a",
    '{"data":',
    '{"info":',
    "null",
    "\uFEFF",
  ];
  await fc.assert(
    fc.property(hostileText(pieces, 500_000), (text) => {
      expect(unlessRefused(() => upload(text))).toBeUndefined();
    }),
  );
});

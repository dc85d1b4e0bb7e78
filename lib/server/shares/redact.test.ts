import * as fc from "fast-check";
import { expect, test } from "vitest";
import { redact } from "./redact";

const none = { masks: [], hidden: [], dropped: [] };
const text = (words) => ({ type: "text", id: "t", text: words, streaming: false });
const call = (more) => ({
  type: "tool",
  id: "c",
  name: "bash",
  status: "completed",
  input: {},
  output: "",
  ...more,
});
const message = (id, role, parts, files = []) => ({
  id,
  role,
  parts,
  files,
  finished: true,
  createdAt: Number(id),
});
const copyOf = (messages, subagents = [], title = "T") => ({
  dialect: 1,
  directory: "/srv",
  root: { id: "r", title, messages },
  subagents,
});
const redactText = (words, masks = []) =>
  redact(copyOf([message("1", "user", [text(words)])]), { ...none, masks }).copy.root.messages[0].parts[0]
    .text;

test("a masked text is nowhere in what readers get, in any case or spelling", async () => {
  const secret = fc
    .string({ unit: fc.constantFrom(...'QZ权é"\\.*(/ '), minLength: 1, maxLength: 6 })
    .map((middle) => `Q${middle}Z`);
  await fc.assert(
    fc.property(secret, fc.string({ maxLength: 5 }), (word, noise) => {
      const spellings = [
        word,
        word.toLowerCase(),
        JSON.stringify(word),
        encodeURIComponent(word),
        word.normalize("NFD"),
      ].join(noise);
      const file = { type: "file", id: "f", name: spellings, mime: "text/plain", stored: true };
      const parts = [
        text(spellings),
        call({
          name: word,
          input: { [word]: [{ id: spellings }] },
          output: spellings,
          diff: spellings,
          error: spellings,
          subagent: "s",
        }),
        file,
      ];
      const messages = [
        {
          ...message("1", "assistant", parts, [["f", btoa(unescape(encodeURIComponent(spellings)))]]),
          model: word,
          error: spellings,
        },
      ];
      const { copy } = redact(copyOf(messages, [{ id: "s", title: spellings, messages }], spellings), {
        ...none,
        masks: [word],
      });
      const attached = Buffer.from(copy.root.messages[0].files[0][1], "base64").toString();
      const everything = JSON.stringify([copy, attached], (key, value) =>
        key === "files" ? undefined : value,
      );
      expect(everything.replaceAll(JSON.stringify(noise).slice(1, -1), "")).not.toMatch(/q.*z/i);
      expect(copy.subagents).toHaveLength(1);
    }),
  );
});

test("masks that overlap leave no piece, and masking twice changes nothing", () => {
  expect(redactText("Acme Holdings Ltd", ["Acme Hold", "Holdings Ltd"])).toBe("[masked]");
  expect(redactText("a [masked] mask", ["mask"])).toBe("a [masked] [masked]");
  expect(redactText("+first line\n+second line", ["first line\nsecond line"])).toBe("+[masked]\n+[masked]");
});

test("home directories are shortened, and nothing that only looks like one", () => {
  const homes = [
    "/home/dev/a",
    "file:///Users/dev/a",
    "HOME=/root",
    String.raw`C:\Users\Two Words\a`,
    String.raw`"C:\\Users\\dev\\a"`,
    "/home/开发/a",
  ];
  expect(homes.map((each) => redactText(each))).toEqual([
    "~/a",
    "file://~/a",
    "HOME=~",
    String.raw`~\a`,
    String.raw`"~\\a"`,
    "~/a",
  ]);
  for (const other of [
    "pages/home/index.ts",
    "https://example.com/home/news",
    "./home/x",
    "/rooted",
    "@/home/x",
  ])
    expect(redactText(other)).toBe(other);
});

test("a subagent, and what a call attached, go with the call's output", () => {
  const image = { type: "file", id: "f", name: "a.png", mime: "image/png", stored: true };
  const source = copyOf(
    [
      message("1", "user", [text("One")]),
      message("2", "assistant", [call({ output: "found", subagent: "s" }), image], [["f", "AAAA"]]),
      message("3", "user", [text("Two")]),
    ],
    [{ id: "s", title: "found", messages: [] }],
  );
  for (const edit of [{ hidden: [{ messageId: "2", partId: "c" }] }, { dropped: ["2"] }, { fromAt: 3 }])
    expect(JSON.stringify(redact(source, { ...none, ...edit }).copy)).not.toMatch(/found|AAAA|a\.png/);
  expect(JSON.stringify(redact(source, { ...none, toAt: 1 }).copy)).toMatch(/found.*AAAA/);
});

test("colour codes hide nothing from a mask, and a mask leaves a diff's line numbers alone", () => {
  expect(redactText("\u001b[01;31mAcme\u001b[m\u001b[KCorp \u001b[35m/home/dev", ["AcmeCorp"])).toBe(
    "[masked] ~",
  );
  expect(redactText(String.raw`"a\n/home/dev" cc -I/home/dev/x /c/Users/dev`)).toBe(
    String.raw`"a\n~" cc -I~/x ~`,
  );
  const source = copyOf([message("1", "assistant", [call({ diff: "@@ -4471,1 +4471,1 @@\n-4471\n+1" })])]);
  expect(redact(source, { ...none, masks: ["4471"] }).copy.root.messages[0].parts[0].diff).toBe(
    "@@ -4471,1 +4471,1 @@\n-[masked]\n+1",
  );
});

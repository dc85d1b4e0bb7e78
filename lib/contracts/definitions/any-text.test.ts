import * as fc from "fast-check";
import { expect, test } from "vitest";
import { hostileText, jumbleOf, unlessRefused } from "@/lib/testing/hostile-text";
import { requireConfig, setInConfig, valueAt } from "./edit-config";
import { requireFields, withFields } from "./edit-text";
import { expandCommand, fillArguments } from "./expand-command";
import { bodyOf } from "./frontmatter";
import { findProblems } from "./problems";

const dialects = fc.constantFrom(1, 2);
const yamlPieces = [
  ...["\n", "\r\n", "  ", "\t", "- ", ": ", "? ", "#", "|", ">+", "[", "]", "{", "}", ",", '"', "'", "---"],
  ...["&a ", "*a", "<<: ", "!!set ", "~", "1", "x", "a: ", "b: 1\n", "permission:", "model: ", "__proto__: "],
];
const frontmatter = hostileText(yamlPieces, 60_000).map((source) => `---\n${source}\n---\nBody\n`);
const jsonPieces = [
  ...[
    "{",
    "}",
    "[",
    "]",
    ",",
    ":",
    '"',
    "\\",
    "//",
    "/*",
    "*/",
    "\n",
    "0",
    "0,",
    "null",
    '"a":',
    "{env:",
    "{file:",
  ],
  ...['{"instructions":[', '{"agent":{"a":{', '"prompt":', '"permission":', '{"toString":0}', '"__proto__":'],
];

test("any frontmatter and any config is read, and its problems lie within the file", async () => {
  const files = fc.oneof(
    fc.tuple(fc.constantFrom("agent", "command", "skill"), frontmatter),
    fc.tuple(fc.constant("config"), hostileText(jsonPieces, 500_000)),
  );
  await fc.assert(
    fc.property(files, dialects, ([kind, text], dialect) => {
      const lines = text.split(/\r\n?|\n/).length;
      expect(findProblems({ kind, name: "a" }, text, dialect).filter(({ line }) => line > lines)).toEqual([]);
    }),
  );
});

test("a definition is read whatever its known keys hold, in a file and in a config", async () => {
  const key = fc.constantFrom("prompt", "template", "system", "model", "tools", "permission", "permissions");
  const odd = fc.constantFrom({ toString: 0 }, [{ toString: 0 }], JSON.parse('{"__proto__":null}'));
  const definitions = fc.dictionary(key, fc.oneof(odd, fc.jsonValue({ maxDepth: 2 })), { maxKeys: 2 });
  const sections = fc.constantFrom("agent", "agents", "command", "commands");
  await fc.assert(
    fc.property(sections, definitions, dialects, (section, fields, dialect) => {
      const config = JSON.stringify({ [section]: { a: fields } });
      expect(JSON.stringify(requireConfig(config, dialect))).toBe(config);
      const located = { kind: section.replace(/s$/, ""), name: "a" };
      const problems = findProblems(located, `---json\n${JSON.stringify(fields)}\n---\n`, dialect);
      expect(problems.filter(({ cause }) => cause.startsWith("The frontmatter"))).toEqual([]);
    }),
  );
});

test("a field is added to any frontmatter without touching the rest, or the change is refused", async () => {
  await fc.assert(
    fc.property(frontmatter, (text) => {
      const edited = unlessRefused(() => withFields(text, { ...requireFields(text), added: 1 }));
      if (edited === undefined) return;
      expect(requireFields(edited)).toEqual({ ...requireFields(text), added: 1 });
      expect(bodyOf(edited)).toBe(bodyOf(text));
    }),
  );
});

test("an edit of a config changes that one value and keeps every comment, however it is laid out", async () => {
  const key = fc.constantFrom("a", "b", "c");
  const scalar = fc.oneof(fc.nat(), jumbleOf(["//", '"', ",", "}"]));
  const config = fc.dictionary(key, fc.dictionary(key, scalar));
  const gaps = fc.array(fc.constantFrom("", " ", "\n", "\r\n\t", " // #\n", "/* # */"), { minLength: 1 });
  const change = fc.tuple(key, key, fc.option(scalar, { nil: undefined }), fc.constantFrom("first", "last"));
  const commentsIn = (text) => text.match(/note \d+/g)?.sort();
  await fc.assert(
    fc.property(
      config,
      gaps,
      fc.boolean(),
      change,
      (fields, spaces, trails, [outer, inner, value, place]) => {
        let count = 0;
        const gap = () => spaces[count++ % spaces.length].replace("#", `note ${count}`);
        function write(each) {
          if (typeof each !== "object") return gap() + JSON.stringify(each) + gap();
          const entries = Object.entries(each).map(([name, held]) => `${write(name)}:${write(held)}`);
          return `{${entries.join()}${trails && entries.length > 0 ? "," : ""}${gap()}}`;
        }
        const text = write(fields);
        fc.pre(value !== undefined || valueAt(requireConfig(text, 2), [outer, inner]) !== undefined);
        const edited = setInConfig(text, [outer, inner], value, place);
        expect(requireConfig(edited, 2)).toEqual({
          ...fields,
          [outer]: { ...fields[outer], [inner]: value },
        });
        expect(commentsIn(edited)).toEqual(commentsIn(text));
      },
    ),
  );
});

test("the pieces of a command make up its whole prompt", async () => {
  const pieces = ["$1", "$2", "$ARGUMENTS", "$", "!`", "`", "@", ".", "a", " ", '"', "'", "[Image 1]"];
  const spell = ({ kind, text }) => ({ text, file: `@${text}`, shell: `!\`${text}\`` })[kind];
  await fc.assert(
    fc.property(hostileText(pieces, 50_000), jumbleOf(pieces), (template, typed) => {
      expect(expandCommand(template, typed).map(spell).join("")).toBe(fillArguments(template, typed));
    }),
  );
});

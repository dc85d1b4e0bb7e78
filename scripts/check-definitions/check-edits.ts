import assert from "node:assert/strict";
import { diffLines } from "diff";
import { getField, getRules, setFields, setRules } from "@/lib/contracts/definitions/edit-fields";
import { asTyped, fromTyped, readFields, requireFields } from "@/lib/contracts/definitions/edit-text";
import { bodyOf, findLayout } from "@/lib/contracts/definitions/frontmatter";
import { locateDefinition } from "@/lib/contracts/definitions/paths";
import { readDefinition } from "@/lib/contracts/definitions/read-definition";
import type { Dialect } from "@/lib/contracts/dialect";
import { maskFile, unmaskFile } from "@/lib/server/masking/mask-file";
import { createMasker } from "@/lib/server/masking/masker";

const masker = createMasker();

const changedLines = (before: string, after: string, side: "added" | "removed") =>
  diffLines(before, after).flatMap((change) =>
    change[side] ? change.value.replace(/\n$/, "").split("\n") : [],
  );

/** Returns how many edits were checked: none for a file that only opens as source. */
export function checkEdits(path: string, text: string, dialect: Dialect): number {
  const shown = maskFile(masker, text);
  assert.equal(unmaskFile(masker, text, fromTyped(shown, asTyped(shown))), text, "A save without changes");
  const located = locateDefinition(path, false) ?? { kind: "agent", name: "" };
  const type = { kind: located.kind, dialect };
  const fields = readFields(text);
  if (!fields) {
    assert.throws(() => setFields(type, text, { description: "New" }), /source text/);
    return 0;
  }
  assert.equal(setFields(type, text, {}), text);

  const changes = Object.entries({
    description: "Use when: #1",
    model: "acme/other",
    steps: 3,
    hidden: true,
    color: "#336699",
  });
  for (const [field, value] of changes) {
    const edited = setFields(type, text, { [field]: value });
    const after = requireFields(edited);
    const keys: string[] = Object.keys(after).filter(
      (key) => JSON.stringify(after[key]) !== JSON.stringify(fields[key]),
    );
    assert.equal(getField(type, after, field), value);
    assert.ok(keys.length <= 1, `Setting ${field} changed ${keys}`);
    assert.equal(bodyOf(edited), bodyOf(text));
    if (findLayout(text)?.language === "json") continue;

    // What goes is the field's own lines, and what comes is one line, with fences if there were none.
    const [first, ...rest] = changedLines(text, edited, "removed").filter(
      (line) => findLayout(text) || !text.startsWith(line),
    );
    assert.ok(
      first === undefined || first.startsWith(`${keys[0]}:`) || /^\s/.test(first),
      `Setting ${field} removed ${first}`,
    );
    assert.ok(
      rest.every((line) => /^(\s|$)/.test(line)),
      `Setting ${field} removed ${rest}`,
    );
    assert.ok(
      changedLines(text, edited, "added").length <= (findLayout(text) ? 2 : 4),
      `Setting ${field} added too much`,
    );
  }

  const rules = getRules(type, fields);
  const last = rules.at(-1);
  if (located.kind !== "agent" || !last || !readDefinition(located, text, dialect).settings)
    return changes.length;
  const flipped = rules.with(-1, { ...last, effect: last.effect === "deny" ? "ask" : "deny" });
  const edited = setRules(type, text, flipped);
  assert.deepEqual(getRules(type, requireFields(edited)), flipped);
  assert.equal(changedLines(text, edited, "removed").length, 1, "Changing one rule");
  return changes.length + 1;
}

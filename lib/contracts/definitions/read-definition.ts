import type { Dialect } from "../dialect";
import { fieldSchemas } from "./field-schemas";
import { bodyOf, bomLength, type Fields, findLayout, parseFrontmatter, repairColons } from "./frontmatter";
import { hasFrontmatter, type Located } from "./paths";
import { readAgent, splitModel } from "./read-agent";
import { type Fault, note, type Reading, readIfValid } from "./reading";

export const repairedOnce =
  "A value with a colon needs quotes; without them, it loads only until the next reload.";

export function readCommand(fields: Fields, dialect: Dialect, name: string, body: string): Reading {
  const base = { name, body, rules: [] };
  if (dialect === 1)
    return readIfValid(fieldSchemas.v1Command, fields, "breaks", (valid) => ({
      settings: { ...base, ...valid },
      faults: [],
    }));
  return readIfValid(fieldSchemas.v2Command, fields, "skips", ({ model, subagent, subtask, ...valid }) => ({
    settings: { ...base, ...valid, ...splitModel(model), subtask: subagent ?? subtask },
    faults: [],
  }));
}

function readSkill(fields: Fields, dialect: Dialect, { name, isFlat }: Located, body: string): Reading {
  if (dialect === 1 && isFlat)
    return {
      faults: [{ cause: "The skill is not a SKILL.md in a folder of its own.", harm: "skips", at: 1 }],
    };
  return readIfValid(fieldSchemas[`v${dialect}Skill`], fields, "skips", (valid) => ({
    settings: {
      name: (dialect === 1 && valid.name) || name,
      description: valid.description,
      body,
      rules: [],
    },
    faults: valid.description
      ? []
      : [note("Without a description, no agent can tell when to use this skill.")],
  }));
}

function readFields(located: Located, fields: Fields, dialect: Dialect, body: string): Reading {
  if (located.kind === "skill") return readSkill(fields, dialect, located, body);
  if (located.kind === "command") return readCommand(fields, dialect, located.name, body.trim());
  const { settings, faults } = readAgent(fields, dialect, located.name, body.trim());
  if (!located.isMode) return { settings, faults };
  return {
    settings: settings && { ...settings, mode: "primary" },
    faults: faults.map((fault) => (fault.harm === "breaks" ? { ...fault, harm: "skips" } : fault)),
  };
}

/** Frontmatter after a blank line or a comment, or between other dashes, is only text to opencode. */
export function isMisplaced(text: string): boolean {
  if (findLayout(text)) return false;
  const head = text.slice(0, 2000).replace(/^\s*(<!--.*?-->\s*)?/s, "");
  return /^[-–—]{1,}[ \t]*(\r?\n|\r)[\w-]+:/.test(head);
}

/** On 1.x, what becomes of a file whose frontmatter does not parse, and of a repaired one at its next load. */
export function readWithoutFrontmatter(located: Located, text: string): Reading["settings"] {
  return readFields(located, {}, 1, text.slice(bomLength(text))).settings;
}

function readUnparsed(
  located: Located,
  text: string,
  dialect: Dialect,
  { line, cause }: { line: number; cause: string },
): Reading {
  const attempted = dialect === 1 ? text : text.slice(bomLength(text));
  const repaired = repairColons(attempted);
  const { fields } = parseFrontmatter(repaired);
  const lost: Fault = {
    cause,
    harm: dialect === 1 && located.kind !== "skill" ? "strips" : "skips",
    at: line,
  };
  if (!fields) {
    const loadsAnyway = dialect === 1 && repaired === attempted;
    return { settings: loadsAnyway ? readWithoutFrontmatter(located, text) : undefined, faults: [lost] };
  }
  const { settings, faults } = readFields(located, fields, dialect, bodyOf(repaired));
  if (dialect === 2) return { settings, faults };
  return { settings, faults: [{ ...lost, cause: repairedOnce }, ...faults] };
}

/** What this version of opencode makes of a file when it first loads it. */
export function readDefinition(located: Located, text: string, dialect: Dialect): Reading {
  if (!hasFrontmatter(located.kind))
    return { settings: { name: located.name, body: text, rules: [] }, faults: [] };
  if (text === "" && dialect === 2 && located.kind !== "command")
    return { faults: [{ cause: "The file is empty.", harm: "skips", at: 1 }] };

  const { fields, failure } = parseFrontmatter(text);
  if (failure?.isUnchecked)
    return { faults: [{ cause: failure.cause, harm: "unchecked", at: failure.line }] };
  if (failure) return readUnparsed(located, text, dialect, failure);
  const reading = readFields(located, fields, dialect, bodyOf(text));
  if (isMisplaced(text))
    reading.faults = [
      {
        cause: text.includes("\n")
          ? "The first line must be exactly ---, with nothing before it."
          : "Lines must end in LF or CRLF, not in CR alone.",
        harm: "strips",
        at: 1,
      },
    ];
  return reading;
}

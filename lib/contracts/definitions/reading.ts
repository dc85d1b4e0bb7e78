import type { z } from "zod";
import type { Rule } from "../rules";
import type { Fields } from "./frontmatter";

/** What opencode makes of a definition. Rules name tools as that version does. */
export interface Settings {
  name: string;
  body: string;
  rules: Rule[];
  description?: string;
  mode?: string;
  model?: string;
  variant?: string;
  color?: string;
  hidden?: boolean;
  disabled?: boolean;
  steps?: number;
  /** What is passed on to the model: the temperature, and keys that opencode does not know. */
  options?: Fields;
  agent?: string;
  subtask?: boolean;
  /** 1.x merges this, not the rules, when an agent is defined twice. */
  permission?: Fields;
}

export const harms = {
  breaks: "would refuse the whole project until it is restarted",
  skips: "would leave this file out",
  strips: "would ignore the whole frontmatter, with any rules in it",
  loosens: "would ignore these rules",
  unchecked: "may load it, but it cannot be checked",
  note: "",
};
export type Harm = keyof typeof harms;

export interface Fault {
  /** Names keys but quotes no value, which may be a secret. */
  cause: string;
  harm: Harm;
  /** The path of the field at fault, or else a line. */
  at: PropertyKey[] | number;
}

/** Without settings, opencode does not load the file. */
export interface Reading {
  settings?: Settings;
  faults: Fault[];
}

export const note = (cause: string, ...at: PropertyKey[]): Fault => ({ cause, harm: "note", at });

// Each is looked up in the text, and nobody mends more at once.
const maxFaults = 50;

export function faultsOf(issues: z.core.$ZodIssue[], harm: Harm): Fault[] {
  return issues.slice(0, maxFaults).flatMap((issue) => {
    const { path, message } = issue;
    // Of a map with one wrong value, that value is at fault and not the map.
    const inner =
      issue.code === "invalid_union"
        ? issue.errors.flat().filter((each) => each.path.length > 0 && each.message.startsWith("must"))
        : [];
    if (inner.length > 0)
      return faultsOf(
        inner.map((each) => ({ ...each, path: [...path, ...each.path] })),
        harm,
      );
    return { cause: `“${path.join(".")}” ${message}.`, harm, at: path };
  });
}

/** Reads the fields if they fit the schema, and otherwise says what does not. */
export function readIfValid<Schema extends z.ZodType>(
  schema: Schema,
  fields: Fields,
  harm: Harm,
  read: (valid: z.output<Schema>) => Reading,
): Reading {
  const { data, error } = schema.safeParse(fields);
  return error ? { faults: faultsOf(error.issues, harm) } : read(data);
}

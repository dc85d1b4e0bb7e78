import type { Dialect } from "../dialect";
import type { Rule } from "../rules";
import { fromTyped, requireFields, withBody, withFields } from "./edit-text";
import { asText, bodyOf, type Fields, isFields, lineEndOf } from "./frontmatter";
import type { Kind } from "./paths";
import { formatOf, rulesOf, splitModel } from "./read-agent";

// One vocabulary for both formats: a field is read from, and written to, the key that this file has for it.

export interface FileType {
  kind: Kind;
  dialect: Dialect;
}

export const isNative = ({ kind, dialect }: FileType, fields: Fields) =>
  kind === "agent" && formatOf(fields, dialect) === "native";

function pathOf(type: FileType, fields: Fields, field: string): string[] {
  if (field === "steps" && "maxSteps" in fields && !("steps" in fields)) return ["maxSteps"];
  if (field === "subtask" && type.dialect === 2 && "subagent" in fields) return ["subagent"];
  if (!isNative(type, fields)) return [field];
  if (field === "disable") return ["disabled"];
  return field === "temperature" || field === "top_p" ? ["request", "body", field] : [field];
}

/** Null removes the key, and with it any map that this leaves empty. */
export function withPath(fields: Fields, [key = "", ...rest]: string[], value: unknown): Fields {
  const inner = rest.length > 0 ? withPath(isFields(fields[key]) ? fields[key] : {}, rest, value) : value;
  if (inner !== null && (rest.length === 0 || Object.keys(inner as Fields).length > 0))
    return { ...fields, [key]: inner };
  return Object.fromEntries(Object.entries(fields).filter(([name]) => name !== key));
}

/** 2.x can hold the variant inside `model`, and for a command has no other place. */
function joinedModelOf({ kind, dialect }: FileType, fields: Fields) {
  const isJoined =
    dialect === 2 && (kind === "command" || isFields(fields.model) || asText(fields.model).includes("#"));
  if (!isJoined || kind === "skill") return undefined;
  return splitModel(
    isFields(fields.model) || typeof fields.model === "string" ? (fields.model as string) : undefined,
  );
}

export function getField(type: FileType, fields: Fields, field: string): unknown {
  const joined = joinedModelOf(type, fields);
  if (joined && (field === "model" || field === "variant")) return joined[field];
  return pathOf(type, fields, field).reduce<unknown>(
    (value, key) => (isFields(value) ? value[key] : undefined),
    fields,
  );
}

function withField(type: FileType, fields: Fields, field: string, value: unknown): Fields {
  const joined = joinedModelOf(type, fields);
  const isPart =
    field === "variant" || (field === "model" && typeof value === "string" && !value.includes("#"));
  if (!joined || !isPart) return withPath(fields, pathOf(type, fields, field), value);
  const { model, variant } = Object.assign(joined, { [field]: value });
  return withPath(fields, ["model"], model ? [model, variant].filter(Boolean).join("#") : null);
}

/** opencode ignores a frontmatter key of these names in favour of the body. */
const bodyFields = ["body", "prompt", "template", "system"];

function withTrimmedBody(text: string, body: string): string {
  const old = bodyOf(text);
  const leading = old.trim() ? old.slice(0, old.length - old.trimStart().length) : "";
  const trailing = old.trim() ? old.slice(old.trimEnd().length) : "\n";
  return withBody(text, fromTyped(old, leading + body.trim() + trailing, lineEndOf(text)));
}

/** Null removes a field. */
export function setFields(type: FileType, text: string, changes: Fields): string {
  let fields = requireFields(text);
  let edited = text;
  for (const [field, value] of Object.entries(changes)) {
    if (bodyFields.includes(field)) edited = withTrimmedBody(edited, asText(value));
    else fields = withField(type, fields, field, value);
  }
  return withFields(edited, fields);
}

/** The rules as the file spells them, without those that `tools` adds. */
export function getRules(type: FileType, fields: Fields): Rule[] {
  if (!isNative(type, fields)) return rulesOf(fields.permission);
  const listed = Array.isArray(fields.permissions) ? fields.permissions.filter(isFields) : [];
  return listed.map(({ action, resource, effect }) => ({ action, pattern: resource, effect }) as Rule);
}

/** 1.x's format keeps each tool's rules together. One that it wrote as a map stays a map. */
export function toPermission(rules: Rule[], earlier?: unknown): Fields {
  const tools = [...new Set(rules.map(({ action }) => action))];
  return Object.fromEntries(
    tools.map((tool) => {
      const own = rules.filter(({ action }) => action === tool);
      const patterns = Object.fromEntries(own.map(({ pattern, effect }) => [pattern, effect]));
      const isShort = own.length === 1 && "*" in patterns && !(isFields(earlier) && isFields(earlier[tool]));
      return [tool, isShort ? patterns["*"] : patterns];
    }),
  );
}

export function setRules(type: FileType, text: string, rules: Rule[]): string {
  const fields = requireFields(text);
  if (!isNative(type, fields))
    return setFields(type, text, {
      permission: rules.length > 0 ? toPermission(rules, fields.permission) : null,
    });
  // Kept when empty, or the file might change its format.
  const permissions = rules.map(({ action, pattern, effect }) => ({ action, resource: pattern, effect }));
  return setFields(type, text, { permissions });
}

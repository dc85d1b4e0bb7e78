import type { Dialect } from "../dialect";
import type { Rule } from "../rules";
import { fieldSchemas, hexColor, type NativeModel } from "./field-schemas";
import { asText, type Fields, isFields } from "./frontmatter";
import { type Fault, note, type Reading, readIfValid } from "./reading";

const nativeOnlyKeys = ["permissions", "request", "system", "disabled"];
const nativeKeys = [...Object.keys(fieldSchemas.nativeAgent.shape), "system", "color", "variant"];
const classicKeys = [...Object.keys(fieldSchemas.v1Agent.shape), "prompt"];

/** 2.x takes a file for 1.x's format if it has a key that 2.x lacks, and none that only 2.x has. */
function isReadAsNative(fields: Fields): boolean {
  const keys = Object.keys(fields);
  return keys.some((key) => nativeOnlyKeys.includes(key)) || keys.every((key) => nativeKeys.includes(key));
}

/** The format that edits are written in. One that could be either gets 1.x's, which both versions load. */
export function formatOf(fields: Fields, dialect: Dialect): "classic" | "native" {
  if (dialect === 1 || !isReadAsNative(fields)) return "classic";
  const hasNativeModel = isFields(fields.model) || asText(fields.model).includes("#");
  return hasNativeModel || nativeOnlyKeys.some((key) => key in fields) ? "native" : "classic";
}

const namesInV2 = new Map(
  Object.entries({ bash: "shell", task: "subagent", write: "edit", patch: "edit", apply_patch: "edit" }),
);

/** What a version calls the tool that 1.x's format names so. */
export const actionFor = (tool: string, dialect: Dialect) => (dialect === 2 && namesInV2.get(tool)) || tool;

const byTool = (permission: unknown) =>
  isFields(permission) ? permission : permission ? { "*": permission } : {};

/** A `permission` value as a list, with tools named as they are written. */
export function rulesOf(permission: unknown): Rule[] {
  return Object.entries(byTool(permission)).flatMap(([action, patterns]) =>
    Object.entries(byTool(patterns)).map(([pattern, effect]) => ({ action, pattern, effect }) as Rule),
  );
}

/** A tool that both keys name gets the rules of `permission`, at the place that it has in `tools`. */
export function joinTools({ tools = {}, permission }: Fields): Fields {
  const switched = Object.entries(tools as Fields).map(([tool, isOn]) => [
    tool === "write" || tool === "patch" ? "edit" : tool,
    isOn ? "allow" : "deny",
  ]);
  return { ...Object.fromEntries(switched), ...byTool(permission) };
}

export function splitModel(model: NativeModel | undefined): { model?: string; variant?: string } {
  if (typeof model === "object")
    return { model: `${model.providerID}/${model.model}`, variant: model.variant };
  const [id, variant] = model?.split("#") ?? [];
  return { model: id, variant };
}

const isFullModel = (model: string) => /^[^/#]+\/[^#]+$/.test(model);

function findClassicFaults(fields: Fields, dialect: Dialect, name: string): Fault[] {
  const faults: Fault[] = [];
  if (typeof fields.model === "string" && !isFullModel(fields.model))
    faults.push(note("“model” is not written as provider/model, so it names no model.", "model"));
  if ("hide" in fields) faults.push(note("“hide” is passed on to the model; the key is “hidden”.", "hide"));
  for (const [tool, effect] of Object.entries(joinTools({ tools: fields.tools }))) {
    const rules = byTool(fields.permission)[tool];
    if (effect === "deny" && isFields(rules) && !("*" in rules))
      faults.push({
        cause: `Rules for “${tool}” replace its entry under “tools”, so it is no longer off.`,
        harm: "loosens",
        at: ["tools", tool],
      });
  }
  if (dialect === 1 && asText(fields.name ?? name) in Object.prototype)
    faults.push({ cause: "opencode 1 cannot have an agent of this name.", harm: "breaks", at: 1 });
  if (dialect === 2) return faults;
  if ("permissions" in fields)
    faults.push({ cause: "“permissions” is opencode 2's key.", harm: "loosens", at: ["permissions"] });
  if ("disabled" in fields)
    faults.push(note("opencode 1 ignores “disabled”; its key is “disable”.", "disabled"));
  if ("write" in byTool(fields.permission))
    faults.push(note("opencode 1 has no “write” permission; “edit” covers writing.", "permission", "write"));
  return faults;
}

function readClassic(fields: Fields, dialect: Dialect, name: string, body: string): Reading {
  const schema = dialect === 1 ? fieldSchemas.v1Agent : fieldSchemas.classicAgent;
  return readIfValid(schema, fields, dialect === 1 ? "breaks" : "skips", (valid) => {
    const { description, mode, hidden, temperature, top_p, color } = valid;
    // From the fields as written, since the schema reorders keys and order is meaning.
    const permission = joinTools(fields);
    const unknown = Object.entries(fields).filter(([key]) => !classicKeys.includes(key));
    const hasModel = dialect === 1 || isFullModel(valid.model ?? "");
    const settings = {
      name: (dialect === 1 && (fields.name as string | undefined)) || name,
      body,
      description,
      mode,
      hidden,
      ...(hasModel && { model: valid.model, variant: valid.variant }),
      color: dialect === 2 && color && !hexColor.test(color) ? "#aaaaaa" : color,
      steps: valid.steps ?? valid.maxSteps,
      disabled: valid.disable,
      options: { ...valid.options, ...Object.fromEntries(unknown), temperature, top_p },
      permission,
      rules: rulesOf(permission).map((rule) => ({ ...rule, action: actionFor(rule.action, dialect) })),
    };
    return { settings, faults: findClassicFaults(fields, dialect, name) };
  });
}

function findNativeFaults(fields: Fields, rules: Rule[]): Fault[] {
  const culprit = nativeOnlyKeys.find((key) => key in fields);
  const ignored = Object.keys(fields)
    .filter((key) => classicKeys.includes(key) && !nativeKeys.includes(key) && key !== "name")
    .map((key): Fault => {
      const cause = `“${culprit}” puts the file in opencode 2's format, which has no “${key}”.`;
      return { cause, harm: key === "permission" || key === "tools" ? "loosens" : "note", at: [key] };
    });
  const misnamed = [...new Set(rules.map(({ action }) => action))]
    .filter((action) => namesInV2.has(action))
    .map((action): Fault => {
      const cause = `Under “permissions”, “${action}” is called “${namesInV2.get(action)}”.`;
      return { cause, harm: "loosens", at: ["permissions"] };
    });
  return [...ignored, ...misnamed];
}

export function readNative(fields: Fields, name: string, body: string): Reading {
  return readIfValid(fieldSchemas.nativeAgent, fields, "skips", (valid) => {
    const { description, mode, hidden, steps, disabled, request, permissions = [] } = valid;
    const { model, variant } = splitModel(valid.model);
    const takesVariantKey = typeof valid.model === "string" && typeof fields.variant === "string";
    const rules = permissions.map(({ action, resource, effect }) => ({ action, pattern: resource, effect }));
    const color = typeof fields.color === "string" && hexColor.test(fields.color) ? fields.color : undefined;
    const faults = findNativeFaults(fields, rules);
    if ("color" in fields && !color)
      faults.push(note("opencode 2 shows only a colour such as “#336699”.", "color"));
    const settings = {
      name,
      body,
      description,
      mode,
      hidden,
      steps,
      disabled,
      color,
      model,
      variant: variant ?? (takesVariantKey ? (fields.variant as string) : undefined),
      options: request?.body,
      rules,
    };
    return { settings, faults };
  });
}

export function readAgent(fields: Fields, dialect: Dialect, name: string, body: string): Reading {
  return dialect === 2 && isReadAsNative(fields)
    ? readNative(fields, name, body)
    : readClassic(fields, dialect, name, body);
}

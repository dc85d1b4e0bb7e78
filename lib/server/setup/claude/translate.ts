import { withFields } from "@/lib/contracts/definitions/edit-text";
import { hexColor } from "@/lib/contracts/definitions/field-schemas";
import { asText, type Fields } from "@/lib/contracts/definitions/frontmatter";
import { findNameFault } from "@/lib/contracts/definitions/paths";
import { AppError } from "@/lib/contracts/errors";
import type { ImportChoices } from "@/lib/contracts/setup";
import { builtInAgents } from "../../opencode/workspace";
import { readLoosely } from "./read-loosely";
import { type Surroundings, translateTools } from "./translate-tools";

// The result is in 1.x's format, which both versions load.

export interface Translation {
  name: string;
  text: string;
  notes: string[];
}

export type Setting = Surroundings & Pick<ImportChoices, "models">;

const colors = new Map(
  Object.entries({
    red: "#e5484d",
    orange: "#f76b15",
    yellow: "#ffc53d",
    green: "#30a46c",
    cyan: "#00a2c7",
    blue: "#0090ff",
    purple: "#8e4ec6",
    magenta: "#d6409f",
    pink: "#d6409f",
  }),
);
const limitKeys = ["tools", "allowedTools", "allowed-tools", "disallowedTools", "disallowed-tools"];

const textOf = (value: unknown) => asText(value).trim() || undefined;

function translateModel(value: unknown, { models }: Setting, notes: string[]): string | undefined {
  const named = textOf(value)?.toLowerCase();
  if (!named || named === "inherit") return undefined;
  const chosen = Object.entries(models).find(([family]) => named.includes(family))?.[1];
  if (!chosen) notes.push(`No model was chosen for “${named}”, so it uses the session's.`);
  return chosen;
}

function compose(fields: Fields, body: string, given: Fields, known: string[], notes: string[]): string {
  const dropped = Object.keys(given).filter((key) => !known.includes(key));
  if (dropped.length > 0) notes.push(`opencode has no equivalent of: ${dropped.join(", ")}.`);
  const written = Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
  return withFields(`---\n---\n${body}\n`, written);
}

export function translateAgent(text: string, fileName: string, setting: Setting): Translation {
  const { fields, body } = readLoosely(text);
  if (!textOf(fields.name) && !textOf(fields.description))
    throw new AppError("invalid", "It has no name or description, so it is not an agent.");
  const notes: string[] = [];
  const given = textOf(fields.name) ?? "";
  const own = findNameFault("agent", given) ? fileName : given;
  // It would otherwise take over the built-in one, and replace its limits.
  const name = builtInAgents.includes(own.toLowerCase()) || own in Object.prototype ? `claude-${own}` : own;
  if (given && name !== given) notes.push(`It is called ${name} here.`);
  const color = textOf(fields.color)?.toLowerCase() ?? "";
  const steps = Number(textOf(fields.maxTurns));
  const translated = {
    description: textOf(fields.description),
    mode: "subagent",
    model: translateModel(fields.model, setting, notes),
    color: hexColor.test(color) ? color : colors.get(color),
    steps: Number.isSafeInteger(steps) && steps > 0 ? steps : undefined,
    permission: translateTools(fields, setting, notes),
  };
  const known = [
    "name",
    "description",
    "model",
    "color",
    "maxTurns",
    ...limitKeys,
    ...(fields.permissionMode === "plan" ? ["permissionMode"] : []),
  ];
  return { name, text: compose(translated, body, fields, known, notes), notes };
}

function translateSlots(body: string, notes: string[]): string {
  const fromOne = (_: string, index: string) => `$${Number(index) + 1}`;
  const countsFromZero = /\$0(?![\d.])/.test(body);
  if (countsFromZero) notes.push("Its arguments are renumbered, since opencode counts from $1.");
  const translated = (countsFromZero ? body.replace(/\$(\d)(?!\d)/g, fromOne) : body).replace(
    /\$ARGUMENTS\[(\d+)\]/g,
    fromOne,
  );
  if (/\$[1-9]/.test(translated))
    notes.push("In opencode, $1 is the first argument and the highest number takes all the rest.");
  return translated;
}

export function translateCommand(text: string, name: string, setting: Setting): Translation {
  const { fields, body } = readLoosely(text);
  const notes: string[] = [];
  if (/!`[^`]+`/.test(body)) notes.push("opencode runs its !`shell` parts without checking any rule.");
  const isForked = fields.context === "fork";
  const translated = {
    description: textOf(fields.description),
    model: translateModel(fields.model, setting, notes),
    subtask: isForked || undefined,
  };
  const known = ["description", "model", ...(isForked ? ["context"] : [])];
  return { name, text: compose(translated, translateSlots(body, notes), fields, known, notes), notes };
}

import {
  findNodeAtLocation,
  getNodeValue,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser";
import type { Dialect } from "../dialect";
import { isNestedTooDeeply, nestedTooDeeply } from "./config-depth";
import { v1ConfigSchema } from "./field-schemas";
import { asText, type Fields, isFields } from "./frontmatter";
import type { Kind } from "./paths";
import { readAgent, readNative } from "./read-agent";
import { readCommand } from "./read-definition";
import { type Fault, faultsOf, type Reading, type Settings } from "./reading";

/** What an `opencode.json` means for definitions. */
export interface ConfigReading {
  isLoaded: boolean;
  /** With references as they are written. Undefined if it does not parse. */
  fields?: Fields;
  definitions: { kind: Kind; settings: Settings }[];
  /** The paths in its `{file:…}` references, one of which missing takes a 1.x project down. */
  fileReferences: string[];
  defaultAgent?: string;
  faults: Fault[];
}

const reference = /\{(env|file):([^}]+)\}/g;

function readDefinitions(config: Fields, dialect: Dialect): ConfigReading["definitions"] {
  function section(
    key: string,
    kind: Kind,
    bodyKey: string,
    read: (fields: Fields, name: string, body: string) => Reading,
  ) {
    return Object.entries(isFields(config[key]) ? config[key] : {}).flatMap(([name, fields]) => {
      const settings = isFields(fields) && read(fields, name, asText(fields[bodyKey])).settings;
      return settings ? [{ kind, settings: { ...settings, name } }] : [];
    });
  }
  return [
    ...section("agents", "agent", "system", readNative),
    ...section("agent", "agent", "prompt", (fields, ...rest) =>
      readAgent({ prompt: "", ...fields }, dialect, ...rest),
    ),
    ...section("commands", "command", "template", (fields, ...rest) => readCommand(fields, 2, ...rest)),
    ...section("command", "command", "template", (fields, ...rest) => readCommand(fields, 1, ...rest)),
  ];
}

export function readConfig(text: string, dialect: Dialect): ConfigReading {
  const nothing = { isLoaded: false, definitions: [], fileReferences: [], faults: [] };
  // opencode fills references in before it parses, so one may stand for a whole value.
  const source = text.replace(/^\uFEFF/, "").replace(/(?<=":\s{0,20})\{(env|file):[^}"]+\}/g, '"$&"');
  if (source === "") return { ...nothing, fields: {}, isLoaded: dialect === 1 };
  if (isNestedTooDeeply(source))
    return { ...nothing, faults: [{ cause: `It ${nestedTooDeeply}.`, harm: "unchecked", at: 1 }] };

  const errors: ParseError[] = [];
  const tree = parseTree(source, errors, { allowTrailingComma: true });
  const lineAt = (offset = 0) => source.slice(0, offset).split("\n").length;
  const [error] = errors;
  const harm = dialect === 1 ? "breaks" : "skips";
  if (error || tree?.type !== "object") {
    const cause = `It is not valid JSON (${error ? printParseErrorCode(error.error) : "no object"}).`;
    return { ...nothing, faults: [{ cause, harm, at: lineAt(error?.offset) }] };
  }

  const json = JSON.stringify(getNodeValue(tree));
  const config: Fields = JSON.parse(json);
  const issues =
    dialect === 1 ? (v1ConfigSchema.safeParse(config, { reportInput: true }).error?.issues ?? []) : [];
  const certain = issues.filter(({ input }) => !JSON.stringify(input ?? "").match(reference));
  return {
    isLoaded: certain.length === 0,
    fields: config,
    defaultAgent: typeof config.default_agent === "string" ? config.default_agent : undefined,
    definitions: readDefinitions(config, dialect),
    fileReferences: [...json.matchAll(reference)].flatMap(
      ([, type, path]) => (type === "file" && path) || [],
    ),
    faults: faultsOf(certain, harm).map((fault) => ({
      ...fault,
      at: lineAt(findNodeAtLocation(tree, fault.at as string[])?.offset),
    })),
  };
}

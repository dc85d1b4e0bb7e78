import { posix } from "node:path";
import { type ParseError, parse } from "jsonc-parser";
import { isNestedTooDeeply, nestedTooDeeply } from "@/lib/contracts/definitions/config-depth";
import {
  emptyConfig,
  mcpFormatOf,
  requireConfig,
  setInConfig,
} from "@/lib/contracts/definitions/edit-config";
import { type Fields, isFields } from "@/lib/contracts/definitions/frontmatter";
import { AppError } from "@/lib/contracts/errors";
import type { Place } from "../../definitions/places";
import type { Existing, Step } from "../plans";
import { listBelow, readInside } from "../read-files";
import { translateServer } from "./translate-mcp";

const maxImportDepth = 5;
const maxImports = 200;

/** Adds to `opencode.json`, and changes nothing that is in it. All its steps share one edit. */
export function createConfigAdditions(
  { id: placeId, dialect }: Place,
  file: Existing,
  configuredServers: string[],
) {
  const edit = { file, after: file.text ?? "" };
  const fields = () => requireConfig(edit.after, dialect);
  // Where nothing is added, the file is there and stays as it is.
  const stepOf = (from: string, notes: string[], isAdded: boolean): Step => ({
    placeId,
    from,
    notes,
    edit: isAdded ? edit : { file, after: file.text ?? "" },
  });

  return {
    addInstruction(from: string, path: string, notes: string[] = []): Step {
      const isNew = ![fields().instructions].flat().includes(path);
      if (isNew) edit.after = setInConfig(edit.after || emptyConfig, ["instructions", -1], path);
      return stepOf(from, [`${path} is listed under “instructions”.`, ...notes], isNew);
    },

    addServer(name: string, entry: unknown, isApproved: boolean): Step {
      const { path, switchTo } = mcpFormatOf(fields());
      // In any file: 1.x would merge the two, and send the one's credentials to the other's address.
      if (configuredServers.includes(name)) return stepOf(".mcp.json", [`${name} is there already.`], false);
      const notes = [
        isApproved
          ? `${name} is added.`
          : `${name} is added switched off, as Claude Code would ask first. Enable it under Inventory.`,
      ];
      const server = {
        ...translateServer(name, entry, notes),
        ...Object.fromEntries([switchTo(isApproved)]),
      };
      edit.after = setInConfig(edit.after, [...path, name], server);
      return stepOf(".mcp.json", notes, true);
    },
  };
}

export type ConfigAdditions = ReturnType<typeof createConfigAdditions>;

async function readJson(place: Place, path: string): Promise<Fields | undefined> {
  const text = await readInside(place, path);
  if (text === undefined) return undefined;
  if (isNestedTooDeeply(text)) throw new AppError("invalid", `${path} ${nestedTooDeeply}.`);
  const errors: ParseError[] = [];
  const value = parse(text, errors, { allowTrailingComma: true });
  if (errors.length === 0 && isFields(value)) return value;
  throw new AppError("invalid", `${path} is not valid JSON.`);
}

/** Reads each file once, so that all parts of an import see the same. */
export function createJsonReader(place: Place) {
  const read = new Map<string, ReturnType<typeof readJson>>();
  return (path: string) => read.getOrInsertComputed(path, () => readJson(place, path));
}

export type JsonReader = ReturnType<typeof createJsonReader>;

/** Those in code are not imports. */
const importsIn = (text: string) =>
  [...text.replace(/^(```|~~~)[\s\S]*?^\1|`[^`\n]*`/gm, "").matchAll(/(?<=^|\s)@([^\s,;)]*[^\s,;).:])/g)].map(
    ([, path = ""]) => path,
  );

/** opencode does not follow `@path`, so each such file becomes an instruction of its own, and stays the one copy. */
export async function importReferred(
  place: Place,
  config: ConfigAdditions,
  start: string,
  startText: string,
): Promise<Step[]> {
  const steps: Step[] = [];
  const queue = [{ from: start, text: startText, depth: 1 }];
  const seen = new Set([start, "AGENTS.md"]);
  for (const { from, text, depth } of queue)
    for (const written of importsIn(text)) {
      const path = posix.join(posix.dirname(from), written);
      if (seen.has(path) || seen.size > maxImports) continue;
      seen.add(path);
      if (/^[~/]/.test(written) || path.startsWith("..")) {
        steps.push({
          placeId: place.id,
          from,
          notes: [
            `@${written} lies outside the checkout. Add it as a memory note if the team should have it.`,
          ],
        });
        continue;
      }
      const imported = await readInside(place, path);
      if (imported === undefined) continue;
      steps.push(config.addInstruction(from, path));
      if (depth < maxImportDepth) queue.push({ from: path, text: imported, depth: depth + 1 });
    }
  return steps;
}

export async function importRules(place: Place, config: ConfigAdditions): Promise<Step[]> {
  const steps = [];
  for (const path of (await listBelow(place, ".claude/rules")).filter((each) => each.endsWith(".md"))) {
    const text = await readInside(place, path);
    if (text === undefined) steps.push({ placeId: place.id, from: path, notes: [cannotRead] });
    else
      steps.push(
        config.addInstruction(
          path,
          path,
          /^---[\s\S]*?^paths:/m.test(text) ? ["opencode loads it always, not only for its paths."] : [],
        ),
      );
  }
  return steps;
}

export const cannotRead = "It is too large, or a link that leaves the checkout.";

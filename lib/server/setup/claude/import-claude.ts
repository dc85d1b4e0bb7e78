import { posix } from "node:path";
import { isFields } from "@/lib/contracts/definitions/frontmatter";
import { findNameFault, pathFor, setupPaths } from "@/lib/contracts/definitions/paths";
import { AppError } from "@/lib/contracts/errors";
import type { Applying, ImportChoices, Plan } from "@/lib/contracts/setup";
import type { Place } from "../../definitions/places";
import { keyOf, surveyPlace } from "../../definitions/survey";
import type { Context } from "../../runtime";
import { readConfigs } from "../configs";
import { mcpServersIn } from "../inventory";
import { carryOutPlan, orSkipped, readExisting, requireEditable, type Step } from "../plans";
import { openRuleBook } from "../presets";
import { listBelow, readInside } from "../read-files";
import {
  type ConfigAdditions,
  cannotRead,
  createConfigAdditions,
  createJsonReader,
  importReferred,
  importRules,
  type JsonReader,
} from "./import-config";
import { readLoosely } from "./read-loosely";
import { type Setting, translateAgent, translateCommand } from "./translate";

const skillFields = ["name", "description", "license", "compatibility", "metadata"];

/** Never in place of a file that says something else. */
async function planNewFile(
  context: Context,
  place: Place,
  from: string,
  path: string,
  after: string,
  notes: string[],
): Promise<Step> {
  const file = await readExisting(context, place, path);
  if (file.text !== undefined && file.text !== after)
    throw new AppError("conflict", `${path} exists already, and is left as it is.`);
  return { placeId: place.id, from, notes, edit: { file, after } };
}

async function importDefinitions(context: Context, place: Place, setting: Setting): Promise<Step[]> {
  const { layers } = await surveyPlace(context, place);
  const taken = new Set<string>();
  const steps = [];
  for (const kind of ["agent", "command"] as const) {
    const folder = `.claude/${kind}s`;

    async function plan(from: string): Promise<Step> {
      const original = await readInside(place, from);
      if (original === undefined) throw new AppError("invalid", cannotRead);
      const { name, text, notes } = (kind === "agent" ? translateAgent : translateCommand)(
        original,
        from.slice(folder.length + 1, -".md".length),
        setting,
      );
      const path = pathFor(kind, name, false);
      const rival = layers
        .get(keyOf(kind, name))
        ?.find((layer) => layer.placeId !== place.id || layer.path !== path);
      if (rival || taken.has(path.toLowerCase()))
        throw new AppError("conflict", `Another ${kind} is called ${name}.`);
      taken.add(path.toLowerCase());
      return planNewFile(context, place, from, path, text, notes);
    }
    for (const from of await listBelow(place, folder))
      if (from.endsWith(".md")) steps.push(...(await orSkipped(place.id, from, plan(from))));
  }
  return steps;
}

async function importProjectNotes(
  context: Context,
  place: Place,
  config: ConfigAdditions,
  from: string,
): Promise<Step[]> {
  const text = await readInside(place, from);
  if (text === undefined) return [];
  const agents = await readInside(place, "AGENTS.md");
  const addsNothing = /^\s*(@(\.\/)?AGENTS\.md)?\s*$/.test(text);
  let own: Step;
  if (addsNothing || agents === text)
    own = { placeId: place.id, from, notes: ["AGENTS.md says all of it already."], isMet: true };
  else if (agents !== undefined || from !== "CLAUDE.md") own = config.addInstruction(from, from);
  else
    own = await planNewFile(context, place, from, "AGENTS.md", text, [
      "From now on opencode reads AGENTS.md, and Claude Code its own file.",
    ]);
  return [own, ...(await importReferred(place, config, from, text))];
}

async function importMemory(
  context: Context,
  place: Place,
  config: ConfigAdditions,
  { name, text }: ImportChoices["memory"][number],
): Promise<Step[]> {
  const base = posix
    .parse(name)
    .name.replace(/[^\p{L}\p{N}_]+/gu, "-")
    .replace(/^-|-$/g, "")
    .slice(0, 60);
  if (findNameFault("skill", base)) throw new AppError("invalid", "Its name needs a letter or a digit.");
  if (context.masker.split(text).length > 1)
    throw new AppError("invalid", "It holds a secret, which does not belong in a project's files.");
  const path = `${setupPaths(false).memory}/${base}.md`;
  return [
    await planNewFile(context, place, name, path, `${text.trim()}\n`, []),
    config.addInstruction(name, path),
  ];
}

async function importServers(place: Place, jsonAt: JsonReader, config: ConfigAdditions): Promise<Step[]> {
  const servers = (await jsonAt(".mcp.json"))?.mcpServers;
  const settings = {
    ...(await jsonAt(".claude/settings.json")),
    ...(await jsonAt(".claude/settings.local.json")),
  };
  const names = (key: string) => [settings[key]].flat();
  const steps = [];
  for (const [name, entry] of Object.entries(isFields(servers) ? servers : {})) {
    const isApproved =
      (settings.enableAllProjectMcpServers === true || names("enabledMcpjsonServers").includes(name)) &&
      !names("disabledMcpjsonServers").includes(name);
    steps.push(
      ...(await orSkipped(
        place.id,
        ".mcp.json",
        Promise.resolve().then(() => config.addServer(name, entry, isApproved)),
      )),
    );
  }
  return steps;
}

/** What stays behind, so that nobody takes it to be in force. */
async function listLeftOut(place: Place, jsonAt: JsonReader): Promise<Step[]> {
  const notes: [from: string, note: string][] = [];
  for (const from of [".claude/settings.json", ".claude/settings.local.json"]) {
    const { hooks, permissions } = (await jsonAt(from)) ?? {};
    if (hooks) notes.push([from, "Hooks have no equivalent; a plugin can do the same."]);
    if (permissions)
      notes.push([
        from,
        "Its permission rules, denials included, are not carried over. Apply a preset, or write them into the config.",
      ]);
  }
  if ((await place.files.find("CLAUDE.local.md")).exists)
    notes.push([
      "CLAUDE.local.md",
      "It is one person's own. Add it as a memory note if the team should have it.",
    ]);
  for (const from of (await listBelow(place, ".claude/skills")).filter((path) =>
    path.endsWith("/SKILL.md"),
  )) {
    const ignored = Object.keys(readLoosely((await readInside(place, from)) ?? "").fields).filter(
      (key) => !skillFields.includes(key),
    );
    if (ignored.length > 0)
      notes.push([
        from,
        `opencode reads this skill where it is, but has no equivalent of: ${ignored.join(", ")}.`,
      ]);
  }
  return notes.map(([from, note]) => ({ placeId: place.id, from, notes: [note] }));
}

export async function importClaude(
  context: Context,
  placeId: string,
  { models, memory, ...applying }: ImportChoices & Applying,
): Promise<Plan> {
  const place = await requireEditable(context, placeId);
  if (place.isGlobal) throw new AppError("invalid", "An import is for one checkout.");
  const book = await openRuleBook(context, place);
  const jsonAt = createJsonReader(place);
  const listed = (await jsonAt(".mcp.json").catch(() => undefined))?.mcpServers;
  const configured = (await readConfigs(context, place)).configs.flatMap(mcpServersIn);
  const config = createConfigAdditions(place, book.file, configured);

  const steps = await importDefinitions(context, place, {
    models,
    mcpServers: [...new Set([...configured, ...Object.keys(listed ?? {})])].sort(),
    rules: book.rulesWith(book.file.text ?? ""),
    dialect: place.dialect,
  });
  const add = async (from: string, planning: Promise<Step[]>) =>
    steps.push(...(await orSkipped(placeId, from, planning)));
  for (const from of ["CLAUDE.md", ".claude/CLAUDE.md"])
    await add(from, importProjectNotes(context, place, config, from));
  await add(".claude/rules", importRules(place, config));
  for (const note of memory) await add(note.name, importMemory(context, place, config, note));
  await add(".mcp.json", importServers(place, jsonAt, config));
  await add(".claude", listLeftOut(place, jsonAt));
  return carryOutPlan(context, steps, applying);
}

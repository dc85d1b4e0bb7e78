import type { Dialect } from "../dialect";

/** `config` is an `opencode.json`, and `text` any other file that Setup writes. Neither is listed among the definitions. */
export const kinds = ["agent", "command", "skill", "rules", "config", "text"] as const;
export type Kind = (typeof kinds)[number];

export const hasFrontmatter = (kind: Kind) => kind === "agent" || kind === "command" || kind === "skill";
export const isListed = (kind: Kind) => hasFrontmatter(kind) || kind === "rules";

export const maxFileBytes = 512 * 1024;

/** What a file's path says about it. */
export interface Located {
  kind: Kind;
  name: string;
  /** In `modes/`, which makes an agent primary whatever it says. */
  isMode?: boolean;
  /** `skills/<name>.md`, which only 2.x reads. */
  isFlat?: boolean;
  /** Its name ends in `parkedSuffix`, so opencode passes over it. */
  isParked?: boolean;
}

/** Commands and skills have no key that switches them off, so their file is renamed instead. */
export const parkedSuffix = ".disabled";

/** The id that stands for a server's global directory wherever a checkout's id is taken. */
export const globalPlaceId = (serverId: string) => `global-${serverId}`;
export const isGlobalPlace = (placeId: string) => placeId.startsWith("global-");

const configFolderOf = (isGlobal: boolean) => (isGlobal ? "" : ".opencode/");

/** In the order in which opencode applies them. */
export function definitionFolders(isGlobal: boolean): string[] {
  const own = ["agent", "mode", "command", "skill"].flatMap((folder) => [folder, `${folder}s`]);
  const borrowed = isGlobal ? [] : [".claude/skills", ".agents/skills"];
  return [...borrowed, ...own.map((folder) => configFolderOf(isGlobal) + folder)];
}

/** From the lowest priority to the highest. */
export function configPaths(isGlobal: boolean, dialect: Dialect): string[] {
  const names = ["opencode.json", "opencode.jsonc"];
  if (isGlobal) return dialect === 1 ? ["config.json", ...names] : names;
  return [...names, ...names.map((name) => `.opencode/${name}`)];
}

export const setupPaths = (isGlobal: boolean) => ({
  plugin: `${configFolderOf(isGlobal)}plugins/wheelhouse-prompt.js`,
  prompts: `${configFolderOf(isGlobal)}system-prompts`,
  lastPrompt: `${configFolderOf(isGlobal)}system-prompts/.sent/last.json`,
  memory: `${configFolderOf(isGlobal)}memory`,
});

const isPlainSegment = (segment: string) => !/^\.{0,2}$|[\\\p{Cc}]/u.test(segment);

/** Undefined for any path that Wheelhouse does not edit, and so for every one that leaves those folders. */
export function locate(path: string, isGlobal: boolean): Located | undefined {
  return locateDefinition(path, isGlobal) ?? locateOther(path, isGlobal);
}

function locateOther(path: string, isGlobal: boolean): Located | undefined {
  const segments = path.split("/");
  const name = segments.at(-1) as string;
  if (configPaths(isGlobal, 1).includes(path)) return { kind: "config", name };
  const { plugin, prompts, memory } = setupPaths(isGlobal);
  const isNote = [prompts, memory].some((folder) => path === `${folder}/${name}`) && name.endsWith(".md");
  // What a skill brings along, but for dotfiles such as .env.
  const isOfSkill = new RegExp(`^${isGlobal ? "" : "\\.opencode/"}skills/[^.][^/]*(/[^.][^/]*)+$`).test(path);
  return (path === plugin || isNote || isOfSkill) && segments.every(isPlainSegment)
    ? { kind: "text", name }
    : undefined;
}

export function locateDefinition(path: string, isGlobal: boolean): Located | undefined {
  if (path.endsWith(`.md${parkedSuffix}`)) {
    const located = locateDefinition(path.slice(0, -parkedSuffix.length), isGlobal);
    return located && located.kind !== "rules" ? { ...located, isParked: true } : undefined;
  }
  if (path === "AGENTS.md") return { kind: "rules", name: path };
  const folder = definitionFolders(isGlobal).find((each) => path.startsWith(`${each}/`));
  if (!folder || !path.endsWith(".md")) return undefined;
  const segments = path.slice(folder.length + 1).split("/");
  if (!segments.every(isPlainSegment)) return undefined;
  const name = segments.join("/").slice(0, -".md".length);
  const isDirect = segments.length === 1;

  if (/agents?$/.test(folder)) return { kind: "agent", name };
  if (/commands?$/.test(folder)) return { kind: "command", name };
  if (/modes?$/.test(folder)) return isDirect ? { kind: "agent", name, isMode: true } : undefined;
  if (segments.at(-1) === "SKILL.md") return { kind: "skill", name: path.split("/").at(-2) as string };
  return isDirect ? { kind: "skill", name, isFlat: true } : undefined;
}

/** Where a new definition goes. */
export function pathFor(kind: Kind, name: string, isGlobal: boolean): string {
  if (kind === "rules") return "AGENTS.md";
  return `${configFolderOf(isGlobal)}${kind}s/${name}${kind === "skill" ? "/SKILL" : ""}.md`;
}

/** The same file under another name, in the folder that it is in now. */
export function renamedPath(
  path: string,
  { kind, name, isFlat, isParked }: Located,
  newName: string,
): string {
  const ending = (kind === "skill" && !isFlat ? "/SKILL.md" : ".md") + (isParked ? parkedSuffix : "");
  return path.slice(0, -(name + ending).length) + newName + ending;
}

/** Narrower than what opencode reads: a new name has to work after `@` or `/`, and on every file system. */
export function findNameFault(kind: Kind, name: string): string | undefined {
  if (kind === "skill" && name.includes("/")) return "A skill's name cannot hold a slash.";
  const isFit = (segment: string) =>
    /^[\p{L}\p{N}_](?:[\p{L}\p{M}\p{N}_.-]{0,62}[\p{L}\p{M}\p{N}_])?$/u.test(segment);
  const segments = name.split("/");
  if (segments.length <= 6 && segments.every(isFit)) return undefined;
  return "A name takes up to 64 letters, digits, dashes and dots, with a slash between folders.";
}

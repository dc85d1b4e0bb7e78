import { posix } from "node:path";
import picomatch from "picomatch";
import { isAppError } from "@/lib/contracts/errors";
import type { Instruction } from "@/lib/contracts/setup";
import { type Place, requirePlace } from "../definitions/places";
import type { Context } from "../runtime";
import { readConfigs } from "./configs";
import { estimateTokens, listBelow, readInside } from "./read-files";
import { askForSetup } from "./settings";

const candidates = ["AGENTS.md", "CLAUDE.md", "CONTEXT.md"];
const maxMatches = 200;

function explain({ dialect }: Place, path: string, first: string): Pick<Instruction, "isLoaded" | "why"> {
  if (dialect === 2 && path !== "AGENTS.md")
    return { isLoaded: false, why: "opencode 2 reads only AGENTS.md." };
  if (path !== first)
    return { isLoaded: false, why: `opencode 1 reads only the first kind that it finds, here ${first}.` };
  return { isLoaded: true, why: "The project's own." };
}

async function expand(place: Place, pattern: string): Promise<string[]> {
  const { base, isGlob } = picomatch.scan(pattern);
  if (!isGlob) return [pattern];
  const tops = base
    ? [base]
    : (await place.files.list(""))
        .filter(({ isFolder }) => !isFolder || pattern.includes("/"))
        .map(({ name }) => name);
  const paths = [];
  for (const top of tops) paths.push(...(await listBelow(place, top)));
  const matches = picomatch(pattern, { dot: true });
  return paths.filter((path) => matches(path)).slice(0, maxMatches);
}

async function describeEntry(place: Place, entry: string): Promise<Instruction[]> {
  const listed = { path: entry, tokens: null, editable: null };
  const unread = [
    { ...listed, isLoaded: true, why: "Listed under “instructions”, but it cannot be read from here." },
  ];
  const pattern = posix.normalize(entry);
  if (place.isGlobal || /^(\w+:|[/~]|\.\.)/.test(pattern)) return unread;
  const paths = await expand(place, pattern).catch((error) =>
    isAppError(error, "too_large") ? undefined : Promise.reject(error),
  );
  if (!paths) return unread;
  const found = [];
  for (const path of paths) {
    const text = await readInside(place, path);
    const why = `Listed under “instructions”${path === pattern ? "" : `, as ${entry}`}.`;
    if (text !== undefined)
      found.push({ path, isLoaded: true, why, tokens: estimateTokens(text), editable: null });
  }
  return found.length > 0
    ? found
    : [{ ...listed, isLoaded: false, why: "Listed under “instructions”, but no file matches." }];
}

/** For a session at the top of the checkout. */
export async function readInstructions(context: Context, placeId: string): Promise<{ items: Instruction[] }> {
  const place = await requirePlace(context, placeId, "see");
  const { global } = await readConfigs(context, place);
  const { merged, documents = [] } = await askForSetup(context, place);
  const items: Instruction[] = [];

  const everywhere = await readInside(global, "AGENTS.md");
  if (everywhere !== undefined)
    items.push({
      path: `${global.directory}/AGENTS.md`,
      isLoaded: true,
      why: "For every project.",
      tokens: estimateTokens(everywhere),
      editable: { placeId: global.id, path: "AGENTS.md" },
    });
  let first: string | undefined;
  for (const path of place.isGlobal ? [] : candidates) {
    if (!(await place.files.find(path)).exists) continue;
    first ??= path;
    const text = await readInside(place, path);
    items.push({
      path,
      ...explain(place, path, first),
      tokens: text === undefined ? null : estimateTokens(text),
      editable: path === "AGENTS.md" ? { placeId, path } : null,
    });
  }
  const entries = [merged, ...documents.map(({ settings }) => settings)].flatMap(
    (settings) => (settings?.instructions as string[] | undefined) ?? [],
  );
  for (const entry of new Set(entries)) items.push(...(await describeEntry(place, entry)));
  // Once each, and as loaded if anything loads it.
  return {
    items: items.filter(
      (item) => item === (items.find((each) => each.path === item.path && each.isLoaded) ?? item),
    ),
  };
}

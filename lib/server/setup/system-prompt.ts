import { parse } from "jsonc-parser";
import { z } from "zod";
import { isNestedTooDeeply } from "@/lib/contracts/definitions/config-depth";
import { bodyOf, parseFrontmatter } from "@/lib/contracts/definitions/frontmatter";
import { setupPaths } from "@/lib/contracts/definitions/paths";
import { relativeTo } from "@/lib/contracts/file-changes";
import { type Applying, type Plan, promptOutcomes, type SystemPrompt } from "@/lib/contracts/setup";
import { type Place, requirePlace } from "../definitions/places";
import type { Context } from "../runtime";
import { carryOutPlan, readExisting, requireEditable } from "./plans";
import { promptPlugin } from "./prompt-plugin";
import { estimateTokens, listBelow, readInside } from "./read-files";

const recordSchema = z.object({
  at: z.number(),
  model: z.string(),
  outcome: z.enum(promptOutcomes),
  file: z.string().optional(),
  opening: z.string(),
  rest: z.array(z.string()),
});

/** How each of opencode's sections begins. */
const beginnings = {
  "You are powered by the model": "Model",
  "# Your Model": "Model",
  "# Code Mode": "Tools",
  "Here is some useful information about the environment": "Environment",
  "Today's date: ": "Date",
  "Instructions from: ": "Instructions",
  "Skills provide specialized": "Skills",
  "<mcp_instructions>": "MCP instructions",
};
const beforeSection = new RegExp(`^(?=${Object.keys(beginnings).join("|")})`, "m");

function titleOf(text: string, directory: string): string {
  const file = /^Instructions from: (.*)/.exec(text)?.[1];
  const title = Object.entries(beginnings).find(([beginning]) => text.startsWith(beginning))?.[1] ?? "Other";
  return file ? `${title}: ${relativeTo(directory, file)}` : title;
}

async function readLast({ masker }: Context, place: Place): Promise<SystemPrompt["last"]> {
  const json = await readInside(place, setupPaths(place.isGlobal).lastPrompt);
  if (json === undefined || isNestedTooDeeply(json)) return null;
  const { data } = recordSchema.safeParse(parse(json));
  if (!data) return null;
  const { opening, rest, ...sent } = masker.json(data);
  const sections = [
    { title: "Opening", text: opening },
    ...rest
      .flatMap((part) => part.split(beforeSection))
      .map((text) => ({ title: titleOf(text, place.directory), text })),
  ];
  return {
    ...sent,
    sections: sections
      .filter(({ text }) => text.trim())
      .map((each) => ({ ...each, tokens: estimateTokens(each.text) })),
  };
}

export async function readSystemPrompt(context: Context, placeId: string): Promise<SystemPrompt> {
  const place = await requirePlace(context, placeId, "see");
  const { plugin, prompts } = setupPaths(place.isGlobal);
  const { text, version } = await readExisting(context, place, plugin);
  const replacements = [];
  for (const path of await listBelow(place, prompts)) {
    const whole = /^\/[^/]+\.md$/.test(path.slice(prompts.length)) && (await readInside(place, path));
    if (typeof whole !== "string") continue;
    const model = parseFrontmatter(whole).fields?.model;
    replacements.push({
      path,
      model: typeof model === "string" ? model : null,
      tokens: estimateTokens(bodyOf(whole).trim()),
    });
  }
  const state =
    text === undefined
      ? "missing"
      : text.replaceAll("\r\n", "\n") === promptPlugin
        ? "installed"
        : "outdated";
  return { plugin: { path: plugin, state, version }, replacements, last: await readLast(context, place) };
}

export async function installPromptPlugin(
  context: Context,
  placeId: string,
  applying: Applying,
): Promise<Plan> {
  const place = await requireEditable(context, placeId);
  const file = await readExisting(context, place, setupPaths(place.isGlobal).plugin);
  return carryOutPlan(
    context,
    [{ placeId, from: null, notes: [], edit: { file, after: promptPlugin } }],
    applying,
  );
}

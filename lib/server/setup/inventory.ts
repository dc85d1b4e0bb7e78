import { posix } from "node:path";
import { mcpFormatOf, valueAt } from "@/lib/contracts/definitions/edit-config";
import { isFields } from "@/lib/contracts/definitions/frontmatter";
import { relativeTo } from "@/lib/contracts/file-changes";
import type { Inventory } from "@/lib/contracts/setup";
import { statsQuerySchema } from "@/lib/contracts/usage";
import { type Place, requirePlace } from "../definitions/places";
import { askServer } from "../definitions/read-live";
import { surveyPlace } from "../definitions/survey";
import type { Context } from "../runtime";
import { readStats } from "../stats/read-stats";
import { type ConfigFile, readConfigs } from "./configs";
import { listBelow } from "./read-files";
import { askForSetup } from "./settings";

/** opencode names a server's tools `server_tool`. */
export const toolPrefixOf = (server: string) => `${server.replace(/[^\w-]/g, "_")}_`;

const keysOf = (value: unknown) => (isFields(value) ? Object.keys(value) : []);

export const mcpServersIn = ({ fields = {} }: Pick<ConfigFile, "fields">) => {
  const { path } = mcpFormatOf(fields);
  return keysOf(valueAt(fields, path)).filter((name) => isFields(valueAt(fields, [...path, name])));
};

async function countCalls(
  context: Context,
  { projectId, server }: Place,
  names: string[],
): Promise<Map<string, number>> {
  const { rows } = await readStats(
    context,
    statsQuerySchema.parse({ by: "tool", project: projectId, server: server.id }),
  );
  const calls = new Map<string, number>();
  for (const { key, toolCalls } of rows) {
    // Of `docs` and `docs_v2`, the longer has `docs_v2_search`.
    const [name] = names
      .filter((each) => key.startsWith(toolPrefixOf(each)))
      .sort((a, b) => b.length - a.length);
    if (name) calls.set(name, (calls.get(name) ?? 0) + toolCalls);
  }
  return calls;
}

async function listToolFiles(places: Place[]): Promise<string[]> {
  const found = [];
  for (const place of new Set(places))
    for (const folder of ["tool", "tools"])
      for (const path of await listBelow(place, place.isGlobal ? folder : `.opencode/${folder}`))
        found.push(place.isGlobal ? `${place.directory}/${path}` : path);
  return found;
}

export async function readInventory(context: Context, placeId: string): Promise<Inventory> {
  const place = await requirePlace(context, placeId, "see");
  const { global, configs, target } = await readConfigs(context, place);
  const { models } = await askServer(place, await surveyPlace(context, place));
  const loaded = await askForSetup(context, place);
  const originOf = (path: string) =>
    /^(<built-in>|\/builtin\/)/.test(path) ? "built in" : relativeTo(place.directory, path);
  const configWith = (isIt: (config: ConfigFile) => unknown) => configs.findLast(isIt);

  const names = [
    ...new Set([...loaded.mcp.map(({ name }) => name), ...configs.flatMap(mcpServersIn)]),
  ].sort();
  const calls = await countCalls(context, place, names);
  const toolFiles = loaded.tools?.length ? await listToolFiles([global, place]) : [];
  const configured = configs.flatMap(({ fields = {} }) =>
    keysOf(fields.formatter).map((name) => ({
      name,
      enabled: !valueAt(fields, ["formatter", name, "disabled"]),
    })),
  );
  return {
    models,
    defaultModel: loaded.defaultModel,
    newIn: { placeId, path: target },
    mcp: names.map((name) => {
      const config = configWith((each) => mcpServersIn(each).includes(name));
      const file = config ? { placeId: config.placeId, path: config.path } : null;
      return {
        name,
        status: "not_loaded",
        ...loaded.mcp.find((each) => each.name === name),
        file,
        calls: calls.get(name) ?? 0,
      };
    }),
    plugins: loaded.plugins.map(({ name, path, error }) => ({
      name,
      error,
      origin: path
        ? originOf(path)
        : `a package, from ${configWith(({ text }) => text.includes(`"${name}`))?.layer ?? "another"} config`,
    })),
    tools:
      loaded.tools?.map((name) => {
        const file = toolFiles.findLast((path) => `${name}_`.startsWith(`${posix.parse(path).name}_`));
        return { name, origin: file ?? "a plugin" };
      }) ?? null,
    formatters: (loaded.formatters ?? [...new Map(configured.map((each) => [each.name, each])).values()]).map(
      (formatter) => {
        const config = configWith(({ fields }) => valueAt(fields, ["formatter", formatter.name]));
        return { ...formatter, origin: config ? `${config.layer} config` : "built in" };
      },
    ),
    skills: loaded.skills.map(({ name, path }) => ({ name, origin: originOf(path) })),
  };
}

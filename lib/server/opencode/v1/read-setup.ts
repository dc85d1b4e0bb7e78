import { posix } from "node:path";
import type { LoadedSetup } from "../workspace";
import { type createClient, strict } from "./client";

const builtInTools =
  "invalid question bash read glob grep list edit write task webfetch websearch codesearch todowrite skill apply_patch lsp batch plan_exit".split(
    " ",
  );

function describePlugin(entry: string | [string, unknown]): LoadedSetup["plugins"][number] {
  const source = typeof entry === "string" ? entry : entry[0];
  if (!source.startsWith("file://")) return { name: source };
  const path = decodeURIComponent(new URL(source).pathname).replace(/^\/(?=\w:)/, "");
  return { name: posix.basename(path), path };
}

export async function readV1Setup(
  client: ReturnType<typeof createClient>,
  at: { directory?: string },
): Promise<LoadedSetup> {
  const [config, mcp, tools, formatters, skills] = await Promise.all([
    client.config.get(at, strict),
    client.mcp.status(at, strict),
    // A tool file that does not load fails this route alone.
    client.tool.ids(at, strict).catch(() => undefined),
    client.formatter.status(at, strict),
    client.app.skills(at, strict),
  ]);
  return {
    merged: config.data,
    defaultModel: config.data.model ?? null,
    mcp: Object.entries(mcp.data).map(([name, status]) => ({ name, ...status })),
    plugins: (config.data.plugin ?? []).map(describePlugin),
    tools: tools?.data.filter((name) => !builtInTools.includes(name)) ?? null,
    formatters: formatters.data.map(({ name, enabled }) => ({ name, enabled })),
    skills: skills.data.map(({ name, location }) => ({ name, path: location })),
  };
}

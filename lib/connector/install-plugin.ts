import { mkdir, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { AppError } from "@/lib/contracts/errors";
import type { Environment } from "@/lib/local/environment";
import type { Remote } from "./remote";

const pluginFile = (env: Environment) =>
  join(env.XDG_CONFIG_HOME || join(env.HOME || homedir(), ".config"), "opencode", "plugins", "wheelhouse.js");

/** The file in opencode's folder only loads the rest, and cannot fail. Returns its path. */
export async function installPlugin(
  { url, fetch }: Remote,
  dataDir: string,
  env: Environment,
): Promise<string> {
  const response = await fetch(`${url}/plugin.mjs`, {
    redirect: "manual",
    signal: AbortSignal.timeout(60_000),
  }).catch(() => undefined);
  if (!response?.ok || !response.headers.get("content-type")?.includes("javascript"))
    throw new AppError("unreachable", `Cannot fetch the plugin from ${url}.`);
  const bundle = join(dataDir, "plugin.mjs");
  await writeFile(bundle, await response.text());
  const loader = `// Brings this terminal's sessions and requests to Wheelhouse. Delete this file to stop that.
export const Wheelhouse = async (input) => {
  import(${JSON.stringify(pathToFileURL(bundle).href)})
    .then(({ start }) => start(input, ${JSON.stringify(dataDir)}))
    .catch(() => {});
  return {};
};
`;
  const file = pluginFile(env);
  await mkdir(dirname(file), { recursive: true });
  await writeFile(file, loader);
  return file;
}

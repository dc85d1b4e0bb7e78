import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Dialect } from "@/lib/contracts/dialect";
import type { Environment } from "@/lib/local/environment";
import { pricePerMillion } from "./scripted-model";

const { input, output, cacheRead } = pricePerMillion;
const asksFirst = { 1: ["bash", "edit", "webfetch"], 2: ["shell", "edit", "webfetch"] };

function v1Config(baseURL: string) {
  const m1 = {
    tool_call: true,
    reasoning: true,
    modalities: { input: ["text", "image"], output: ["text"] },
    limit: { context: 200_000, output: 8000 },
    cost: { input, output, cache_read: cacheRead },
  };
  return {
    small_model: "scripted/m1",
    lsp: false,
    formatter: false,
    permission: Object.fromEntries(asksFirst[1].map((tool) => [tool, "ask"])),
    provider: {
      scripted: { npm: "@ai-sdk/openai-compatible", options: { baseURL, apiKey: "x" }, models: { m1 } },
    },
  };
}

function v2Config(baseURL: string) {
  const m1 = { cost: { input, output, cache: { read: cacheRead, write: 0 } } };
  return {
    update: "disable",
    // These would probe local model servers and call out to the web.
    plugins: ["provider.*", "websearch.*", "tool.websearch", "browser", "wellknown"].map(
      (name) => `-opencode.${name}`,
    ),
    permissions: asksFirst[2].map((action) => ({ action, resource: "*", effect: "ask" })),
    providers: {
      scripted: {
        package: "@opencode/ai/providers/openai-compatible",
        settings: { baseURL, apiKey: "x" },
        models: { m1 },
      },
    },
  };
}

/** Settings to lay over the offline ones. */
export type ConfigChange = (config: Record<string, unknown>) => object;

export const databaseIn = (home: string) => join(home, "data", "opencode", "opencode.db");

/** 1.x starts an npm install of its plugin package in each config folder that lacks these two. */
export async function preventPluginInstall(configDir: string): Promise<void> {
  await mkdir(join(configDir, "node_modules"), { recursive: true });
  const lock = { packages: { "": { dependencies: { "@opencode-ai/plugin": "*" } } } };
  await writeFile(join(configDir, "package-lock.json"), JSON.stringify(lock));
}

/** Sets up a scratch home in which opencode knows only the scripted model, and returns its whole environment. */
export async function prepareOfflineHome(
  home: string,
  dialect: Dialect,
  modelUrl: string,
  adjust: ConfigChange = () => ({}),
): Promise<Environment> {
  const configDir = join(home, "config", "opencode");
  const versionConfig = dialect === 1 ? v1Config(modelUrl) : v2Config(modelUrl);
  const config = {
    model: "scripted/m1",
    enabled_providers: ["scripted"],
    share: "disabled",
    ...versionConfig,
    ...adjust(versionConfig),
  };
  await preventPluginInstall(configDir);
  await writeFile(join(configDir, "opencode.json"), JSON.stringify(config, null, 2));

  const switchedOff = ["MODELS_FETCH", "AUTOUPDATE", "DEFAULT_PLUGINS", "LSP_DOWNLOAD", "FREE_MODELS"];
  return {
    PATH: process.env.PATH,
    HOME: home,
    XDG_CONFIG_HOME: join(home, "config"),
    XDG_DATA_HOME: join(home, "data"),
    XDG_CACHE_HOME: join(home, "cache"),
    XDG_STATE_HOME: join(home, "state"),
    ...Object.fromEntries(switchedOff.map((name) => [`OPENCODE_DISABLE_${name}`, "1"])),
  };
}

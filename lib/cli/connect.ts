import { existsSync, realpathSync } from "node:fs";
import { resolve } from "node:path";
import { EnvHttpProxyAgent, fetch as fetchWith } from "undici";
import { chooseProjects } from "@/lib/connector/choose-projects";
import { enrol } from "@/lib/connector/enrol";
import { installPlugin } from "@/lib/connector/install-plugin";
import type { Fetch, Remote } from "@/lib/connector/remote";
import { type ConnectorSettings, readSettings, saveSettings } from "@/lib/connector/settings";
import { stayConnected } from "@/lib/connector/stay-connected";
import { AppError, isAppError } from "@/lib/contracts/errors";
import { isLoopback, isUnencrypted } from "@/lib/contracts/loopback";
import { type AcceptLevel, acceptLabels } from "@/lib/contracts/machine-terms";
import type { Environment } from "@/lib/local/environment";
import { loginFrom } from "@/lib/local/find-opencode";
import { findOrStartOpencode, type LocalOpencode } from "@/lib/local/local-opencode";
import { createMasker } from "@/lib/server/masking/masker";
import { connectOpencode, detectOpencode } from "@/lib/server/opencode/connect";
import { onShutdown, shutDown } from "./shutdown";

export interface ConnectOptions {
  dataDir: string;
  opencode: string[];
  all?: boolean;
  project: string[];
  choose?: boolean;
  accept?: AcceptLevel;
  allowHttp?: boolean;
  plugin?: boolean;
}

/** Node's own `fetch` ignores `HTTPS_PROXY`. */
export function reachWheelhouse(url: string): Remote {
  const dispatcher = new EnvHttpProxyAgent(
    isLoopback(url) && url.startsWith("http:") ? { noProxy: "*" } : {},
  );
  const fetch = (address: string, init: object) => fetchWith(address, { ...init, dispatcher });
  return { url, fetch: fetch as unknown as Fetch };
}

function readUrl({ WHEELHOUSE_URL }: Environment, earlier: string | undefined, allowHttp = false): string {
  const url = URL.parse(WHEELHOUSE_URL?.trim() || earlier || "http://127.0.0.1:4700");
  if (!url || !/^https?:$/.test(url.protocol))
    throw new AppError("invalid", "WHEELHOUSE_URL must be an address like https://wheelhouse.example.com.");
  if (isUnencrypted(url.origin) && url.origin !== earlier && !allowHttp)
    throw new AppError(
      "invalid",
      `Anyone on the network could read what goes to ${url.origin}, and answer requests. Use HTTPS, or --allow-http.`,
    );
  return url.origin;
}

function realDirectory(path: string): string {
  if (existsSync(path)) return realpathSync(path);
  throw new AppError("invalid", `There is no directory ${path}.`);
}

/** One that we started, or the background service, is looked for again if it goes away. */
function createOpencodeFinder(url: string | undefined, dataDir: string, env: Environment) {
  let local: LocalOpencode | undefined = url
    ? { data: "user", connection: { url, ...loginFrom(env) } }
    : undefined;
  const isOurs = () => Boolean(local?.stop ?? local?.isService);
  const isGone = ({ connection }: LocalOpencode) =>
    detectOpencode(connection).then(
      () => false,
      (error) => isAppError(error, "unreachable"),
    );
  onShutdown(() => local?.stop?.());
  return async () => {
    if (!local || (isOurs() && (await isGone(local)))) {
      await local?.stop?.();
      local = await findOrStartOpencode(dataDir, env, console.log);
    }
    return { connection: local.connection, isOnDisk: isOurs() };
  };
}

function describe({ accepts, projects = [] }: ConnectorSettings): string {
  const shown = projects === "all" ? "all projects" : projects.join(", ") || "no project";
  return `This machine ${acceptLabels[accepts]} (--accept), and reveals ${shown} (--choose).`;
}

export async function connect(options: ConnectOptions, env: Environment): Promise<void> {
  const dataDir = resolve(options.dataDir);
  const earlier = await readSettings(dataDir);
  const remote = reachWheelhouse(readUrl(env, earlier?.url, options.allowHttp));
  const named = options.project.map(realDirectory);
  if (options.opencode.length > 1)
    throw new AppError("invalid", "A connector follows one opencode; give another its own --data-dir.");
  const given = env.WHEELHOUSE_TOKEN?.trim();
  // What was revealed to one team is not thereby revealed to another.
  const known = earlier?.url === remote.url ? earlier : undefined;
  // A laptop may well start its connector before its network.
  const orKnown = (error: unknown) =>
    known && isAppError(error, "unreachable") ? known : Promise.reject(error);
  const settings = given ? await enrol(remote, given, known).catch(orKnown) : known;
  if (!settings)
    throw new AppError(
      "unauthenticated",
      "Paste the line from Settings → Connect a machine, or set WHEELHOUSE_TOKEN.",
    );
  // Before anything else can fail, since the code has now been used.
  await saveSettings(dataDir, settings);

  settings.accepts = options.accept ?? settings.accepts;
  settings.opencode = options.opencode[0] ?? settings.opencode;
  const findOpencode = createOpencodeFinder(settings.opencode, dataDir, env);
  if (options.all || named.length > 0) settings.projects = options.all ? "all" : named;
  if (options.choose || !settings.projects)
    settings.projects = await chooseProjects(async () => {
      const adapter = await connectOpencode(
        (await findOpencode()).connection,
        createMasker(),
        AbortSignal.timeout(120_000),
      );
      return (await adapter.listSessions()).sessions;
    });
  await saveSettings(dataDir, settings);
  console.log(describe(settings));

  if (options.plugin) {
    const file = await installPlugin(remote, dataDir, env);
    console.log(
      `Each opencode 1 terminal that starts from now on connects by itself. To undo that, delete ${file}.`,
    );
    return shutDown(0);
  }
  const stopping = new AbortController();
  onShutdown(() => stopping.abort());
  await stayConnected({
    dataDir,
    findOpencode,
    fetch: remote.fetch,
    say: console.log,
    signal: stopping.signal,
  });
}

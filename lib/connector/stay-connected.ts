import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { AppError, isAppError, messageOf } from "@/lib/contracts/errors";
import { digest, newSecret } from "@/lib/server/ids";
import { createMasker } from "@/lib/server/masking/masker";
import type { Adapter } from "@/lib/server/opencode/adapter";
import { connectOpencode, openWorkspace } from "@/lib/server/opencode/connect";
import type { Reachable } from "@/lib/server/opencode/transport";
import { deriveKey } from "@/lib/server/vault";
import { holdLine } from "./hold-line";
import { createOffer } from "./offer";
import { offerWorkspace } from "./offer-workspace";
import type { Fetch } from "./remote";
import { type ConnectorSettings, readSettings } from "./settings";
import { revealing, withinProjects } from "./within-projects";

const firstRetryMs = 250;
const slowestRetryMs = 5000;
const checkSettingsEveryMs = 1000;

export interface Connecting {
  dataDir: string;
  /** Asked before each attempt, since it may have moved. */
  findOpencode(): Promise<{ connection: Reachable; isOnDisk: boolean }>;
  fetch: Fetch;
  /** Given in a terminal, which speaks only for part of what its opencode knows. */
  asTerminal?(adapter: Adapter): Adapter;
  say(line: string): void;
  signal: AbortSignal;
}

/** What is withdrawn must not stay on offer in a terminal that is left open for days. */
function endOnChange(
  { dataDir }: Connecting,
  settings: ConnectorSettings,
  connection: AbortController,
): void {
  const timer = setInterval(async () => {
    if (!isDeepStrictEqual(await readSettings(dataDir).catch(() => undefined), settings))
      connection.abort(new AppError("unavailable", "The settings have changed."));
  }, checkSettingsEveryMs);
  connection.signal.addEventListener("abort", () => clearInterval(timer));
}

async function connectOnce(
  connecting: Connecting,
  process: string,
  connection: AbortController,
  onOpen: (url: string) => void,
): Promise<never> {
  const settings = await readSettings(connecting.dataDir);
  if (!settings) throw new AppError("invalid", "This machine is no longer set up to connect.");
  const { url, token, key, accepts, projects } = settings;
  endOnChange(connecting, settings, connection);
  const { connection: opencode, isOnDisk } = await connecting.findOpencode();
  const masker = createMasker([opencode.password], deriveKey(key, "fingerprint"));
  const whole = await connectOpencode(opencode, masker, connection.signal);
  const { dialect, version } = whole;
  const workspace = openWorkspace(opencode, dialect, isOnDisk, connection.signal, masker);
  const isRevealed = revealing(projects);
  const adapter = withinProjects(connecting.asTerminal?.(whole) ?? whole, isRevealed);
  const kind = connecting.asTerminal ? "terminal" : "connector";
  // 1.x cannot name it while a file there is broken, and that file must stay mendable.
  const source = digest(`${dialect} ${await workspace.findGlobalDirectory().catch(() => "")}`);
  return holdLine(
    { url, token, fetch: connecting.fetch },
    {
      hello: { kind, process, dialect, version, source, accepts },
      follow: adapter.follow,
      call: createOffer(adapter, offerWorkspace(workspace, isRevealed, masker), accepts),
    },
    connection,
    () => onOpen(url),
  );
}

/** Connects again after any failure that may pass, until `signal` aborts. Rejects with one that will not. */
export async function stayConnected(connecting: Connecting): Promise<void> {
  const { signal } = connecting;
  const process = newSecret();
  let [retryMs, said] = [firstRetryMs, ""];

  function say(line: string): void {
    if (line !== said) connecting.say(line);
    said = line;
  }

  while (!signal.aborted) {
    const connection = new AbortController();
    const stop = () => connection.abort();
    const startedAt = Date.now();
    signal.addEventListener("abort", stop);
    const failure = await connectOnce(connecting, process, connection, (url) =>
      say(`Connected to ${url}.`),
    ).catch((error: unknown) => error);
    signal.removeEventListener("abort", stop);
    stop();
    if (signal.aborted) return;
    if (isAppError(failure, "unauthenticated"))
      throw new AppError(
        "unauthenticated",
        "Wheelhouse no longer accepts this machine. To connect it again, paste a new line from Settings.",
      );
    if (isAppError(failure, "conflict", "invalid")) throw failure;
    say(`${messageOf(failure)} Trying again.`);
    retryMs = Date.now() - startedAt > slowestRetryMs ? firstRetryMs : Math.min(retryMs * 2, slowestRetryMs);
    await sleep(retryMs, undefined, { signal }).catch(() => {});
  }
}

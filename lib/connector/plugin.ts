import { appendFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "@/lib/contracts/errors";
import { loginFrom } from "@/lib/local/find-opencode";
import type { Adapter } from "@/lib/server/opencode/adapter";
import type { Reachable } from "@/lib/server/opencode/transport";
import { directoryKey, isWithin } from "@/lib/server/paths";
import { stayConnected } from "./stay-connected";

// Runs inside a plain opencode 1 terminal, and is the connector with that terminal for its server.

interface PluginInput {
  directory: string;
  /** The public client has no route for questions or for a rejection's reason, so its transport is borrowed. */
  client: { _client: { getConfig(): { fetch(request: Request): Promise<Response> } } };
}

// Commands that end at once load plugins too.
const settleMs = 500;

/** opencode starts its plugins once for each directory that it loads. */
const loaded = new Set<string>();

/** Asking about any other directory would load it here, with its plugins and language servers. */
function asTerminal(adapter: Adapter): Adapter {
  const isLoaded = (directory: string) => loaded.has(directoryKey(directory));
  const isNear = (checkout: string) => [...loaded].some((key) => isWithin(directoryKey(checkout), key));
  return {
    ...adapter,
    async listSessions(since) {
      const { sessions } = await adapter.listSessions(since);
      const own = sessions.filter(
        (each) => isLoaded(each.directory) || (each.repository && isNear(each.checkout)),
      );
      return { sessions: own, unreadableIds: [] };
    },
    listActivity: (directories) => adapter.listActivity(directories.filter(isLoaded)),
    listRequests: async (session) => (isLoaded(session.directory) ? adapter.listRequests(session) : []),
    discard: async (request, cause) =>
      void (isLoaded(request.session.directory) && (await adapter.discard(request, cause))),
  };
}

function reachThisProcess({ client }: PluginInput): Reachable {
  const { fetch } = client._client.getConfig();
  return {
    url: "http://localhost",
    ...loginFrom(process.env),
    fetch: (url, init) => fetch(new Request(url, init)),
  };
}

/** Returns at once, and whatever goes wrong stays out of the terminal. */
export function start(input: PluginInput, dataDir: string): void {
  const isFirst = loaded.size === 0;
  loaded.add(directoryKey(input.directory));
  // A server is the connector's to follow, and `run` rejects each request before anyone could answer.
  if (!isFirst || process.argv.slice(2).some((word) => /^(serve|web|run)$/.test(word))) return;

  const say = (line: string) =>
    appendFile(join(dataDir, "plugin.log"), `${new Date().toISOString()} ${line}\n`).catch(() => {});
  const connecting = {
    dataDir,
    findOpencode: async () => ({ connection: reachThisProcess(input), isOnDisk: true }),
    // opencode's own follows the proxy variables.
    fetch,
    asTerminal,
    say,
    signal: new AbortController().signal,
  };
  sleep(settleMs, undefined, { ref: false })
    .then(() => stayConnected(connecting))
    .catch((error) => say(messageOf(error)));
}

import pLimit from "p-limit";
import { AppError } from "@/lib/contracts/errors";
import type { SavedApproval } from "@/lib/contracts/grants";
import type { Connection } from "@/lib/contracts/servers";
import type { ServerRow } from "../db/schema";
import { detectOpencode, openWorkspace } from "../opencode/connect";
import type { Workspace } from "../opencode/workspace";
import type { Vault } from "../vault";
import type { Action } from "./carry-out";
import type { Following } from "./follow-server";
import type { SyncServices } from "./link";
import type { LinkedSteering } from "./steer";
import { type Watcher, watchServer } from "./watch-server";

/** The only way from the rest of Wheelhouse to an opencode server. */
export interface Fleet {
  /** Starts, restarts and stops watchers until they match the servers table. */
  reload(): Promise<void>;
  probe(connection: Connection): Promise<{ version: string }>;
  act(serverId: string, action: Action): Promise<void>;
  /** Throws if the server is out of reach. */
  steeringOf(serverId: string): LinkedSteering;
  listSavedApprovals(serverId: string): Promise<SavedApproval[]>;
  /** Of a server whose version is known. */
  workspaceOf(server: ServerRow): Workspace;
  /** Says that the server at this address runs on this machine. It is not stored, so no copied database can claim it. */
  knowOnDisk(url: string): void;
  stop(): Promise<void>;
}

const settingsOf = ({ url, username, sealedPassword }: ServerRow) =>
  [url, username, sealedPassword].join(" ");

export function createFleet(
  services: SyncServices,
  vault: Vault,
  ownSecrets: string[],
  closing: AbortSignal,
): Fleet {
  const watchers = new Map<string, { settings: string; watcher: Watcher }>();
  const workspaces = new Map<string, { settings: string; workspace: Workspace }>();
  const onDisk = new Set<string>();
  const inTurn = pLimit(1);

  const connectionOf = ({ url, username, sealedPassword }: ServerRow) => ({
    url,
    username,
    password: vault.open(sealedPassword),
  });

  function workspaceOf(server: ServerRow): Workspace {
    if (!server.version) throw new AppError("unreachable", `${server.name} has not been reached yet.`);
    const settings = `${settingsOf(server)} ${server.version}`;
    const known = workspaces.get(server.id);
    if (known?.settings === settings) return known.workspace;
    const dialect = server.version.startsWith("2.") ? 2 : 1;
    const workspace = openWorkspace(connectionOf(server), dialect, onDisk.has(server.url), closing);
    workspaces.set(server.id, { settings, workspace });
    return workspace;
  }

  function passwordsOf(server: ServerRow): string[] {
    try {
      return [vault.open(server.sealedPassword)];
    } catch {
      // Its watcher reports that.
      return [];
    }
  }

  function reach(serverId: string): Following {
    const following = watchers.get(serverId)?.watcher.following();
    if (following) return following;
    throw new AppError(
      "unreachable",
      "The server is out of reach, so nothing was sent; try again once it is back.",
    );
  }

  async function watchOnly(servers: ServerRow[]): Promise<void> {
    const wanted = new Map(servers.map((server) => [server.id, settingsOf(server)]));
    const outdated = [...watchers].filter(([id, { settings }]) => wanted.get(id) !== settings);
    for (const [id] of outdated) watchers.delete(id);
    await Promise.all(outdated.map(([, { watcher }]) => watcher.stop()));

    for (const server of servers.filter(({ id }) => !watchers.has(id))) {
      const { id } = server;
      await services.db
        .updateTable("servers")
        .set({ state: "connecting", problem: null })
        .where("id", "=", id)
        .execute();
      const watcher = watchServer(services, id, () => connectionOf(server));
      watchers.set(id, { settings: settingsOf(server), watcher });
    }
  }

  return {
    reload: () =>
      inTurn(async () => {
        const servers = await services.db.selectFrom("servers").selectAll().execute();
        // Any server's password can turn up in any other's transcripts.
        services.masker.setPasswords([...ownSecrets, ...servers.flatMap(passwordsOf)]);
        await watchOnly(servers.filter((server) => server.removedAt === null));
      }),
    probe: async (connection) => ({ version: (await detectOpencode(connection)).version }),
    act: async (serverId, action) => reach(serverId).act(action),
    steeringOf: (serverId) => reach(serverId).steering,
    listSavedApprovals: async (serverId) => reach(serverId).listSavedApprovals(),
    workspaceOf,
    knowOnDisk: (url) => void onDisk.add(url),
    stop: () => inTurn(() => watchOnly([])),
  };
}

import pLimit from "p-limit";
import { AppError } from "@/lib/contracts/errors";
import type { SavedApproval } from "@/lib/contracts/grants";
import { requireAccepted } from "@/lib/contracts/machine-terms";
import type { Connection } from "@/lib/contracts/servers";
import { type Cluster, type Errand, outOfReach } from "../cluster/cluster";
import type { ServerRow } from "../db/schema";
import { createMachineWorkspace } from "../machines/machine-workspace";
import { type LineCalls, lineMethods } from "../machines/switchboard";
import { detectOpencode, openWorkspace } from "../opencode/connect";
import { callingFrom, steeringMethods, type WorkspaceCalls, workspaceMethods } from "../opencode/wire";
import type { Workspace } from "../opencode/workspace";
import type { Vault } from "../vault";
import type { Action } from "./carry-out";
import type { Following } from "./follow-server";
import type { SyncServices } from "./link";
import { type Desk, openPost, type Post } from "./post";
import { isInContact } from "./server-status";
import type { LinkedSteering } from "./steer";

/** The only way from the rest of Wheelhouse to an opencode server, whichever replica syncs it. */
export interface Fleet {
  /** Starts, restarts and stops watchers until they match this replica's share of the servers table. */
  reload(): Promise<void>;
  /** The same on the replica that syncs this server, which would otherwise notice within a second. */
  reloadFor(serverId: string): Promise<void>;
  listSyncedHere(): string[];
  probe(connection: Connection): Promise<{ version: string }>;
  act(serverId: string, action: Action): Promise<void>;
  /** Throws if the server is out of reach, or does not accept it. */
  steeringOf(server: ServerRow): LinkedSteering;
  linesOf(serverId: string): LineCalls;
  listSavedApprovals(serverId: string): Promise<SavedApproval[]>;
  /** Of a server whose version is known. */
  workspaceOf(server: ServerRow): Workspace;
  /** Says that the server at this address runs on this machine. It is not stored, so no copied database can claim it. */
  knowOnDisk(url: string): void;
  stop(): Promise<void>;
}

interface FleetServices extends SyncServices {
  cluster: Cluster;
  vault: Vault;
  closing: AbortSignal;
}

const settingsOf = ({ url, username, sealedPassword }: ServerRow) =>
  [url, username, sealedPassword].join(" ");

export function createFleet(services: FleetServices, ownSecrets: string[]): Fleet {
  const { db, cluster, vault, closing } = services;
  const posts = new Map<string, Post & { settings: string }>();
  const workspaces = new Map<string, { settings: string; workspace: Workspace }>();
  const onDisk = new Set<string>();
  const inTurn = pLimit(1);
  let joined: Promise<void> | undefined;
  let maskedFor: string | undefined;

  const connectionOf = ({ url, username, sealedPassword }: ServerRow) => ({
    url,
    username,
    password: vault.open(sealedPassword),
  });

  async function runHere(errand: Errand): Promise<unknown> {
    if (errand.method === "reload") return review();
    return (
      posts.get(errand.serverId)?.run(errand) ?? Promise.reject(services.storage.problem() ?? outOfReach())
    );
  }

  const deskOf = <Methods>(serverId: string, desk: Desk, names: readonly (keyof Methods & string)[]) =>
    callingFrom<Methods>(names, (name, args) =>
      (posts.has(serverId) ? runHere : cluster.forward)({ serverId, method: `${desk}.${name}`, args }),
    );
  const followingOf = (serverId: string) =>
    deskOf<Following>(serverId, "following", ["act", "listSavedApprovals"]);

  function workspaceOf(server: ServerRow): Workspace {
    requireAccepted(server, "everything");
    if (!server.version) throw new AppError("unreachable", `${server.name} has not been reached yet.`);
    const dialect = server.version.startsWith("2.") ? 2 : 1;
    if (server.accepts)
      return createMachineWorkspace(
        dialect,
        deskOf<WorkspaceCalls>(server.id, "workspace", workspaceMethods),
      );
    const settings = `${settingsOf(server)} ${server.version}`;
    const known = workspaces.get(server.id);
    if (known?.settings === settings) return known.workspace;
    const workspace = openWorkspace(
      connectionOf(server),
      dialect,
      onDisk.has(server.url),
      closing,
      services.masker,
    );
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

  /** Any server's password can turn up in any other's transcripts. */
  function maskPasswords(servers: ServerRow[]): void {
    const sealed = servers.map(({ sealedPassword }) => sealedPassword).join();
    if (sealed !== maskedFor) services.masker.setPasswords([...ownSecrets, ...servers.flatMap(passwordsOf)]);
    maskedFor = sealed;
  }

  async function watchOnly(servers: ServerRow[]): Promise<void> {
    const wanted = new Map(servers.map((server) => [server.id, settingsOf(server)]));
    const outdated = [...posts].filter(([id, { settings }]) => wanted.get(id) !== settings);
    for (const [id] of outdated) posts.delete(id);
    await Promise.all(outdated.map(([, post]) => post.stop()));
    await cluster.release(outdated.map(([id]) => id).filter((id) => !wanted.has(id)));

    for (const server of servers.filter(({ id }) => !posts.has(id))) {
      const { id } = server;
      await db
        .updateTable("servers")
        .set({ state: "connecting", problem: null })
        .where("id", "=", id)
        .execute()
        // On a full disk Wheelhouse still starts, to be read.
        .catch((error) => services.storage.explain(error) ?? Promise.reject(error));
      posts.set(id, {
        ...openPost(services, server, () => connectionOf(server)),
        settings: settingsOf(server),
      });
    }
  }

  const review = () =>
    inTurn(async () => {
      if (closing.aborted || !cluster.isConnected()) return watchOnly([]);
      const servers = await db.selectFrom("servers").selectAll().orderBy("id").execute();
      maskPasswords(servers);
      const own = await cluster.claim(
        servers.filter(({ removedAt }) => removedAt === null).map(({ id }) => id),
      );
      await watchOnly(servers.filter(({ id }) => own.includes(id)));
    });

  async function reload(): Promise<void> {
    joined ??= cluster.join({ review, run: runHere });
    await joined;
    await review();
  }

  return {
    reload,
    async reloadFor(serverId) {
      await reload();
      await cluster.forward({ serverId, method: "reload", args: [] }).catch(() => {});
    },
    listSyncedHere: () => [...posts.keys()],
    probe: async (connection) => ({ version: (await detectOpencode(connection)).version }),
    act: (serverId, action) => followingOf(serverId).act(action),
    listSavedApprovals: (serverId) => followingOf(serverId).listSavedApprovals(),
    steeringOf(server) {
      requireAccepted(server, "everything");
      if (!isInContact(server.state)) throw services.storage.problem() ?? outOfReach();
      return deskOf<LinkedSteering>(server.id, "steering", [...steeringMethods, "catchUp"]);
    },
    linesOf: (serverId) => deskOf<LineCalls>(serverId, "lines", lineMethods),
    workspaceOf,
    knowOnDisk: (url) => void onDisk.add(url),
    stop: () => inTurn(() => watchOnly([])),
  };
}

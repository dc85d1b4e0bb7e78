import { AppError, isAppError } from "@/lib/contracts/errors";
import type { Adapter, RemoteEvent, SessionAddress } from "@/lib/server/opencode/adapter";
import { callingFrom, callOn } from "@/lib/server/opencode/wire";
import { directoryKey, isWithin } from "@/lib/server/paths";
import type { ConnectorSettings } from "./settings";

export type IsRevealed = (directory: string) => boolean;

export const revealing =
  (projects: ConnectorSettings["projects"] = []): IsRevealed =>
  (directory) =>
    projects === "all" ||
    projects.some((project) => isWithin(directoryKey(project), directoryKey(directory)));

/** The same answer as for what does not exist. */
export const hidden = () => new AppError("not_found", "The machine has no such thing to show.");

const ifMissing = (answer: boolean) => (error: unknown) =>
  isAppError(error, "not_found") ? answer : Promise.reject(error);

const bySessionId = [
  "listMessages",
  "getMessage",
  "prompt",
  "stop",
  "fork",
  "undo",
  "redo",
  "compact",
  "edit",
  "remove",
  "readStance",
] as const;

/** An adapter that knows nothing of other projects. Each method is listed, so that a new one cannot slip through. */
export function withinProjects(adapter: Adapter, isRevealed: IsRevealed): Adapter {
  const directories = new Map<string, string>();

  async function getAny(id: string) {
    const session = await adapter.getSession(id);
    directories.set(id, session.directory);
    return session;
  }

  const isShown = async (id: string) => isRevealed(directories.get(id) ?? (await getAny(id)).directory);

  async function requireShown({
    id,
    directory,
  }: Pick<SessionAddress, "id"> & Partial<SessionAddress>): Promise<void> {
    if (!(await isShown(id)) || (directory !== undefined && !isRevealed(directory))) throw hidden();
  }

  /** A deleted session can leave requests behind, so for one that is not found, the directory decides. */
  const isAddressShown = async ({ id, directory }: SessionAddress) =>
    isRevealed(directory) && (await isShown(id).catch(ifMissing(true)));

  async function mayTell(event: RemoteEvent): Promise<boolean> {
    if (event.type === "request-asked") return isShown(event.request.session.id);
    if ("askerId" in event) return isShown(event.askerId);
    return "sessionId" in event ? isShown(event.sessionId) : true;
  }

  const listSavedApprovals = async () =>
    (await adapter.listSavedApprovals()).filter(({ project }) => isRevealed(project));

  return {
    dialect: adapter.dialect,
    version: adapter.version,
    ...callingFrom<Pick<Adapter, (typeof bySessionId)[number]>>(bySessionId, async (method, args) => {
      await requireShown({ id: args[0] as string });
      return callOn(adapter, method, args);
    }),

    follow(onEvent) {
      let told = Promise.resolve();
      return adapter.follow((event) => {
        // Of a session that cannot be looked up nothing is told. Reconciling finds it later, if it is there.
        told = told.then(async () => void ((await mayTell(event).catch(() => false)) && onEvent(event)));
      });
    },

    async listSessions(since) {
      const { sessions, unreadableIds } = await adapter.listSessions(since);
      for (const { id, directory } of sessions) directories.set(id, directory);
      return {
        sessions: sessions.filter(({ directory }) => isRevealed(directory)),
        unreadableIds: unreadableIds.filter((id) => isRevealed(directories.get(id) ?? "/")),
      };
    },

    async getSession(id) {
      const session = await getAny(id);
      return isRevealed(session.directory) ? session : Promise.reject(hidden());
    },

    async listActivity(asked) {
      const atWork = Object.entries(await adapter.listActivity(asked.filter(isRevealed)));
      const shown = await Promise.all(atWork.map(([id]) => isShown(id).catch(ifMissing(false))));
      return Object.fromEntries(atWork.filter((_, index) => shown[index]));
    },

    listRequests: async (session) => ((await isAddressShown(session)) ? adapter.listRequests(session) : []),
    readRequest: (listed) => requireShown(listed.session).then(() => adapter.readRequest(listed)),
    reply: (request, reply) => requireShown(request.session).then(() => adapter.reply(request, reply)),
    discard: async (request, cause) =>
      void ((await isAddressShown(request.session)) && (await adapter.discard(request, cause))),
    createSession: (directory) =>
      isRevealed(directory) ? adapter.createSession(directory) : Promise.reject(hidden()),
    listSavedApprovals,
    async revokeSavedApproval(id) {
      if (!(await listSavedApprovals()).some((saved) => saved.id === id)) throw hidden();
      await adapter.revokeSavedApproval(id);
    },
  };
}

import { requestContentSchema } from "@/lib/contracts/requests";
import type { Adapter, RemoteRequest, RequestAddress } from "../opencode/adapter";
import { parseAnswer } from "../opencode/transport";
import { callingFrom, callOn, readingMethods, steeringMethods } from "../opencode/wire";
import { type Line, needsConnector } from "./line";

type Calls = Omit<Adapter, "dialect" | "version" | "follow">;

const methods = [
  ...steeringMethods,
  ...readingMethods,
  ...(["reply", "discard", "revokeSavedApproval"] as const),
];

/** Other people may get to see it, and their pages take its shape for granted. */
const checked = (request: RemoteRequest): RemoteRequest => ({
  ...request,
  content: parseAnswer(requestContentSchema, request.content, "a request"),
});

/**
 * One adapter for all of a machine's opencode processes. They share their sessions, so any can read one, but a
 * turn and its requests exist only in the process that runs it.
 */
export function createMachineAdapter(lines: Line[], follow: Adapter["follow"]): Adapter {
  const processes = lines
    .toSorted((a, b) => a.hello.kind.localeCompare(b.hello.kind))
    .map(({ hello, call }) => ({ ...hello, ...callingFrom<Calls>(methods, call) }));
  type Process = (typeof processes)[number];
  const main = processes[0] as Process;
  const hasConnector = main.kind === "connector";
  const listers = new Map<string, Process>();

  const onAll = <Result>(call: (process: Process) => Promise<Result>) => Promise.all(processes.map(call));
  // Reading a session loads its directory, which a terminal in another project should be spared.
  const readerOf = (sessionId: string) => listers.get(sessionId) ?? main;

  async function findWhere(isIt: (process: Process) => Promise<boolean>): Promise<Process | undefined> {
    return processes.length === 1 ? main : processes[(await onAll(isIt)).indexOf(true)];
  }

  async function runnerOf(sessionId: string): Promise<Process> {
    if (processes.length === 1) return main;
    const { directory } = await readerOf(sessionId).getSession(sessionId);
    return (
      (await findWhere(async (each) => sessionId in (await each.listActivity([directory])))) ??
      readerOf(sessionId)
    );
  }

  /** Where its list cannot be read, a process shows a request under another id, so its being at work counts too. */
  async function askerOf({ id, session }: RequestAddress): Promise<Process> {
    const lister = await findWhere(async (each) =>
      (await each.listRequests(session)).some((other) => other.id === id),
    );
    return lister ?? runnerOf(session.id);
  }

  const steering = callingFrom<Calls>(steeringMethods, async (method, args) =>
    callOn(await runnerOf(args[0] as string), method, args),
  );

  return {
    ...main,
    ...steering,
    follow: (onEvent) =>
      follow((event) =>
        onEvent(event.type === "request-asked" ? { ...event, request: checked(event.request) } : event),
      ),

    createSession: (directory) =>
      hasConnector ? main.createSession(directory) : Promise.reject(needsConnector()),

    async listSessions(since) {
      if (hasConnector) return main.listSessions(since);
      const listings = await onAll((each) => each.listSessions(since));
      for (const [index, { sessions }] of listings.entries())
        for (const { id } of sessions) listers.set(id, processes[index] as Process);
      const sessions = new Map(
        listings.flatMap((each) => each.sessions).map((session) => [session.id, session]),
      );
      return { sessions: [...sessions.values()], unreadableIds: [], isPartial: true };
    },

    getSession: (id) => readerOf(id).getSession(id),
    listMessages: (id, page) => readerOf(id).listMessages(id, page),
    getMessage: (id, messageId) => readerOf(id).getMessage(id, messageId),
    listActivity: async (directories) =>
      Object.assign({}, ...(await onAll((each) => each.listActivity(directories)))),
    listRequests: async (session) => (await onAll((each) => each.listRequests(session))).flat(),
    async readRequest(listed) {
      const request = await (await askerOf(listed)).readRequest(listed);
      return request && checked(request);
    },
    reply: async (request, reply) => (await askerOf(request)).reply(request, reply),
    discard: async (request, cause) => void (await onAll((each) => each.discard(request, cause))),
  };
}

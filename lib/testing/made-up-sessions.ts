import { findSession, storeSessions } from "@/lib/server/archive/store-sessions";
import { packMessage, storeTranscript } from "@/lib/server/archive/store-transcript";
import { newId } from "@/lib/server/ids";
import type { RemoteSession } from "@/lib/server/opencode/adapter";
import { wrapMessage } from "@/lib/server/opencode/v2/convert-records";
import { saveServer, teamServer } from "@/lib/server/servers/save-server";
import type { TestApp } from "./runtime";

// For query tests, which need exact times and amounts and no server.

export function addIdleServer(app: TestApp, placement = teamServer): Promise<string> {
  const server = {
    name: `Server ${newId()}`,
    url: `http://${newId()}.invalid`,
    username: "opencode",
    password: "",
  };
  return saveServer(app.db, app.vault, { ...server, ...placement }, undefined);
}

export function remoteSession(id: string, fields: Partial<RemoteSession> = {}): RemoteSession {
  const directory = fields.directory ?? "/code/shop";
  return {
    id,
    parentId: null,
    title: id,
    directory,
    checkout: directory,
    repository: null,
    agent: null,
    createdAt: 0,
    updatedAt: 0,
    archived: false,
    revertedFrom: null,
    total: null,
    fingerprint: "",
    ...fields,
  };
}

/** A model call in opencode 2's shape. */
export function call(
  id: string,
  at: number,
  cost: number,
  { model = "m1", tools = [] as string[], output = 20 } = {},
) {
  return {
    id,
    type: "assistant",
    agent: "build",
    model: { providerID: "p", id: model },
    time: { created: at, completed: at + 1 },
    cost,
    tokens: { input: 100, output, reasoning: 30, cache: { read: 5000, write: 50 } },
    content: tools.map((name, index) => ({
      type: "tool",
      id: `call_${index}`,
      name,
      time: {},
      state: { status: "completed", input: {} },
    })),
  };
}

export async function archive(
  app: TestApp,
  serverId: string,
  remote: RemoteSession,
  bodies: object[] = [],
): Promise<string> {
  await storeSessions(app, serverId, [remote]);
  const session = await findSession(app.db, serverId, remote.id);
  const messages = bodies.map((body) => packMessage(session, 2, wrapMessage(body)));
  await storeTranscript(app, session, { remote, messages, extent: "whole" });
  return session.id;
}

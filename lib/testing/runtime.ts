import { join } from "node:path";
import { afterAll, describe, expect, inject } from "vitest";
import type { Actor } from "@/lib/contracts/roles";
import { sessionsQuerySchema } from "@/lib/contracts/sessions";
import { statsQuerySchema } from "@/lib/contracts/usage";
import type { DatabaseLocation } from "@/lib/server/db/open-database";
import type { Engine } from "@/lib/server/db/schema";
import { sessionIdOf } from "@/lib/server/ids";
import { listInbox } from "@/lib/server/inbox/read-requests";
import { getServer } from "@/lib/server/servers/read-servers";
import { listMessages } from "@/lib/server/sessions/read-messages";
import { getSession, listSessions } from "@/lib/server/sessions/read-sessions";
import { startRuntime } from "@/lib/server/start-runtime";
import { readStats } from "@/lib/server/stats/read-stats";
import { createDatabase } from "./postgres";
import { createScratch, type Scratch } from "./scratch";

export const admin: Actor = { id: "admin", name: "Admin", role: "admin", credential: "browser" };
export const member: Actor = { id: "member", name: "Member", role: "member", credential: "browser" };
export const viewer: Actor = { id: "viewer", name: "Viewer", role: "viewer", credential: "browser" };

/** One that lasts for the enclosing `describe`. */
export function suiteScratch(): Scratch {
  let scratch: Scratch | undefined;
  afterAll(() => scratch?.close());
  // Made on first use, because a skipped suite runs no hooks.
  return new Proxy({} as Scratch, {
    get(_target, name: keyof Scratch) {
      scratch ??= createScratch();
      return scratch[name];
    },
  });
}

export function onEachEngine(name: string, suite: (engine: Engine) => void): void {
  describe(`${name} on SQLite`, () => suite("sqlite"));
  describe.skipIf(!inject("postgresUrl"))(`${name} on PostgreSQL`, () => suite("postgres"));
}

export type TestApp = Awaited<ReturnType<typeof openApp>>;

/** Wheelhouse without its web server, as an admin. */
export async function openApp(scratch: Scratch, where: Engine | DatabaseLocation) {
  let database = where as DatabaseLocation;
  if (where === "sqlite") database = { engine: where, file: join(scratch.directory(), "test.db") };
  if (where === "postgres") database = { engine: where, url: await createDatabase(inject("postgresUrl")) };
  const settings = { url: "http://127.0.0.1:4700", adminToken: undefined, secret: "s".repeat(32) };
  const { runtime, close } = await startRuntime({ database, ...settings });
  scratch.defer(() => runtime.closing.aborted || close());
  const context = { ...runtime, actor: admin };

  return {
    ...context,
    database,
    close,
    as: (actor: Actor) => ({ ...runtime, actor }),
    stats: (query = {}) => readStats(context, statsQuerySchema.parse(query)),
    sessions: (query = {}) => listSessions(context, sessionsQuerySchema.parse(query)),
    inbox: async () => (await listInbox(context, { limit: 500 })).items,
    /** Reads by opencode's ids, which is what a test holds. */
    on: (serverId: string) => ({
      reaches: (state: string) =>
        expect.poll(async () => (await getServer(context, serverId)).state).toBe(state),
      session: (id: string) => getSession(context, sessionIdOf(serverId, id)),
      messages: async (id: string) =>
        (await listMessages(context, sessionIdOf(serverId, id), { limit: 500 })).items,
    }),
  };
}

import pLimit from "p-limit";
import { z } from "zod";
import { isAppError } from "@/lib/contracts/errors";
import type { RawAdapter, RawEvent, RemoteSession } from "../adapter";
import { convertFrames } from "../convert-frames";
import { inLocation } from "../file-routes";
import { readListing } from "../read-listing";
import { getJson, type Transport } from "../transport";
import { convertEvent } from "./convert-event";
import {
  convertForm,
  convertPermission,
  convertSession,
  projectSchema,
  rulesSchema,
  savedApprovalSchema,
  sessionSchema,
  type V2Project,
  type V2Session,
  wrapMessage,
} from "./convert-records";
import { answer, sessionPath } from "./routes";
import type { V2Form, V2Frame, V2Permission } from "./shapes";
import { createShellWatcher } from "./shell-output";
import { createV2Steering } from "./steering";

// Pages shift as sessions are updated, so a complete list is read in one piece.
const everySession = 10_000_000;
const recentSessions = 50;
const maxMessagesPerPage = 200;
// Two and a half of the server's heartbeats.
const silenceMs = 38_000;

const oneSession = answer(sessionSchema);
const sessionWithRules = answer(sessionSchema.extend({ permissions: rulesSchema }));
const agentList = answer(z.array(z.object({ id: z.string(), permissions: rulesSchema })));
const savedList = answer(z.array(savedApprovalSchema));
const anyList = answer(z.array(z.unknown()));
const messagePage = anyList.extend({ cursor: z.object({ next: z.string().nullish() }) });
const anyRecord = answer(z.record(z.string(), z.unknown()));

export function createV2Adapter(transport: Transport, version: string): RawAdapter {
  const projects = new Map<string, V2Project>();

  const get = <Schema extends z.ZodType>(path: string, schema: Schema, what: string) =>
    getJson(transport, path, schema, what);

  async function post(path: string, body: unknown): Promise<void> {
    await transport.send(path, { method: "POST", body: JSON.stringify(body) });
  }

  async function listProjects(): Promise<V2Project[]> {
    const all = await get("/api/project", z.array(projectSchema), "its projects");
    for (const project of all) projects.set(project.id, project);
    return all;
  }

  /** Only the project list tells a repository from a plain directory. */
  async function convertSessions(sessions: V2Session[]): Promise<RemoteSession[]> {
    if (sessions.some(({ projectID }) => !projects.has(projectID))) await listProjects();
    return sessions.map((session) => convertSession(session, projects.get(session.projectID)));
  }

  return {
    dialect: 2,
    version,
    ...createV2Steering(transport),

    follow(onEvent) {
      const watchShells = createShellWatcher(transport, onEvent);
      function convert(frame: V2Frame): RawEvent[] {
        watchShells(frame);
        return convertEvent(frame);
      }
      return transport.follow("/api/event", silenceMs, convertFrames(convert, onEvent));
    },

    async listSessions(since) {
      for (let limit = since === undefined ? everySession : recentSessions; ; limit *= 10) {
        const { data } = await get(`/api/session?limit=${limit}`, anyList, "its sessions");
        const { sessions, unreadableIds } = readListing(data, (record) => sessionSchema.parse(record));
        const oldest = sessions.at(-1)?.time.updated ?? 0;
        if (data.length < limit || oldest < (since ?? 0))
          return { sessions: await convertSessions(sessions), unreadableIds };
      }
    },

    async getSession(id) {
      const { data } = await get(sessionPath(id), oneSession, "a session");
      return (await convertSessions([data]))[0] as RemoteSession;
    },

    async listMessages(sessionId, page) {
      const limit = Math.min(page.limit, maxMessagesPerPage);
      const query = new URLSearchParams({ limit: `${limit}`, ...(page.cursor && { cursor: page.cursor }) });
      const { data, cursor } = await get(
        `${sessionPath(sessionId, "message")}?${query}`,
        messagePage,
        "a transcript",
      );
      // The cursor is set on the last page too.
      const olderCursor = data.length < limit ? null : (cursor.next ?? null);
      return { messages: data.map(wrapMessage).reverse(), olderCursor };
    },

    async getMessage(sessionId, messageId) {
      return wrapMessage(
        (await get(sessionPath(sessionId, "message", messageId), anyRecord, "a message")).data,
      );
    },

    async listActivity() {
      const { data } = await get("/api/session/active", anyRecord, "its running sessions");
      return Object.fromEntries(Object.keys(data).map((id) => [id, { retry: null }]));
    },

    async listRequests({ id, directory }) {
      const [permissions, forms] = await Promise.all(
        ["permission", "form"].map((kind) =>
          get(sessionPath(id, kind), anyList, "its requests").catch((error) => {
            if (!isAppError(error, "not_found")) throw error;
          }),
        ),
      );
      return [
        ...(permissions?.data ?? []).map((each) => convertPermission(each as V2Permission, directory)),
        ...(forms?.data ?? []).map((each) => convertForm(each as V2Form, directory)),
      ];
    },

    async readSurroundings({ id, directory }) {
      const [{ data: session }, { data: agents }] = await Promise.all([
        get(sessionPath(id), sessionWithRules, "a session"),
        get(`/api/agent?${inLocation(directory)}`, agentList, "its agents"),
      ]);
      return {
        checkout: ((await convertSessions([session]))[0] as RemoteSession).checkout,
        rulesByAgent: Object.fromEntries(agents.map((agent) => [agent.id, agent.permissions])),
        sessionRules: session.permissions,
      };
    },

    async reply({ id, session, content }, decision) {
      if (decision.decision === "answer") {
        const entries = (content.questions ?? []).map(({ key, multiple }, index) => {
          const chosen = decision.answers[index] ?? [];
          return [key, multiple ? chosen : chosen[0]];
        });
        await post(sessionPath(session.id, "form", id, "reply"), { answer: Object.fromEntries(entries) });
      } else if (content.kind === "question") {
        const query = decision.message ? `?${new URLSearchParams({ message: decision.message })}` : "";
        await transport.send(sessionPath(session.id, "form", id) + query, { method: "DELETE" });
      } else {
        const body = { decision: decision.decision, message: decision.message || undefined };
        await post(sessionPath(session.id, "permission", id, "reply"), body);
      }
    },

    // 2.x drops a request together with its turn.
    discard: async () => {},

    async listSavedApprovals() {
      const lists = await pLimit(4).map(await listProjects(), async ({ id, canonical }) => {
        const path = `/api/permission/saved?${new URLSearchParams({ projectID: id })}`;
        const { data } = await get(path, savedList, "its saved approvals");
        return data.map((saved) => ({ ...saved, project: canonical }));
      });
      return lists.flat();
    },

    async revokeSavedApproval(id) {
      await transport.send(`/api/permission/saved/${encodeURIComponent(id)}`, { method: "DELETE" });
    },
  };
}

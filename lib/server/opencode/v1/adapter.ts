import { z } from "zod";
import { AppError, isAppError } from "@/lib/contracts/errors";
import type { Activity, RawAdapter, RawRequest, RemoteMessage, SessionAddress } from "../adapter";
import { convertFrames } from "../convert-frames";
import { readMessage } from "../messages";
import { readListing } from "../read-listing";
import { isBadRequest, parseAnswer, type Transport } from "../transport";
import { isUnderWay } from "../waiting";
import { createClient, inDirectory, strict } from "./client";
import { convertEvent } from "./convert-event";
import {
  convertPermission,
  convertQuestion,
  convertRule,
  convertSession,
  convertStatus,
  wrapMessage,
} from "./convert-records";
import { replayHistory, type StoredEvent } from "./replay-history";
import { createV1Steering } from "./steering";

// Two and a half of the server's heartbeats.
const silenceMs = 25_000;
const list = z.array(z.unknown());

// The list's cursor loses sessions that tie at a page edge, so it is read in one piece.
const everySession = 10_000_000;

export function createV1Adapter(transport: Transport, version: string): RawAdapter {
  const client = createClient(transport);
  const knownSessions = new Set<string>();

  /** Once a prompt asks for structured output, every read that includes it fails. Stored events still work. */
  async function messagesFromHistory(sessionId: string, refusal: unknown): Promise<RemoteMessage[]> {
    if (!isBadRequest(refusal)) throw refusal;
    // The route sends everything for each session that is not named as up to date.
    const others = [...knownSessions].filter((id) => id !== sessionId);
    const body = Object.fromEntries(others.map((id) => [id, Number.MAX_SAFE_INTEGER]));
    const { data } = await client.sync.history.list({ body }, strict);
    const messages = replayHistory(sessionId, data as StoredEvent[]);
    // Only that fault is worked around: for an imported session, say, the events would be incomplete.
    if (!messages.some(({ info }) => info.role === "user" && info.format)) throw refusal;
    return messages.map(wrapMessage);
  }

  /** When the pending list cannot be read, any tool call under way may be waiting. */
  async function guessRequests(session: SessionAddress): Promise<RawRequest[]> {
    const { messages } = await adapter.listMessages(session.id, { limit: 5 });
    return messages.flatMap(({ id: messageId, body }) =>
      readMessage(1, body).parts.flatMap((part): RawRequest[] => {
        if (part.type !== "tool" || !isUnderWay(part) || part.subagent || part.name === "question") return [];
        const summary = JSON.stringify(part.input, null, 2);
        const content = { kind: "unreadable", action: part.name, summary } as const;
        return [
          {
            id: `${messageId}/${part.id}`,
            session,
            call: { messageId, callId: part.id },
            content,
            resources: [],
          },
        ];
      }),
    );
  }

  async function listPermissions(session: SessionAddress): Promise<RawRequest[]> {
    try {
      const { data } = await client.permission.list(inDirectory(session.directory), strict);
      const own = data.filter(({ sessionID }) => sessionID === session.id);
      return own.map((each) => convertPermission(each, session.directory));
    } catch (error) {
      // It answers 400 while a webfetch, glob or grep request without its optional argument is pending.
      if (isBadRequest(error)) return guessRequests(session);
      throw error;
    }
  }

  const adapter: RawAdapter = {
    dialect: 1,
    version,
    ...createV1Steering(client, (sessionId, page) => adapter.listMessages(sessionId, page)),

    follow: (onEvent) => transport.follow("/global/event", silenceMs, convertFrames(convertEvent, onEvent)),

    async listSessions(since) {
      const query = { archived: true, limit: everySession, start: since };
      const { data } = await client.experimental.session.list(query, strict);
      const listing = readListing(data, convertSession);
      for (const { id } of listing.sessions) knownSessions.add(id);
      return listing;
    },

    async getSession(sessionID) {
      knownSessions.add(sessionID);
      return convertSession((await client.session.get({ sessionID }, strict)).data);
    },

    async listMessages(sessionID, { limit, cursor }) {
      try {
        const { data, response } = await client.session.messages(
          { sessionID, limit, before: cursor },
          strict,
        );
        const messages = parseAnswer(list, data, "a transcript").map(wrapMessage);
        return { messages, olderCursor: response.headers.get("x-next-cursor") };
      } catch (error) {
        return { messages: await messagesFromHistory(sessionID, error), olderCursor: null };
      }
    },

    async getMessage(sessionID, messageID) {
      try {
        return wrapMessage((await client.session.message({ sessionID, messageID }, strict)).data);
      } catch (error) {
        const message = (await messagesFromHistory(sessionID, error)).find(({ id }) => id === messageID);
        if (message) return message;
        throw error;
      }
    },

    async listActivity(directories) {
      const active: Record<string, Activity> = {};
      for (const directory of directories) {
        // A directory with a broken config refuses every route, and nothing can run in it.
        const answer = await client.session.status(inDirectory(directory), strict).catch((error) => {
          if (!isBadRequest(error)) throw error;
        });
        for (const [id, status] of Object.entries(answer?.data ?? {})) {
          const activity = convertStatus(status);
          if (activity) active[id] = activity;
        }
      }
      return active;
    },

    async listRequests(session) {
      const [permissions, { data: questions }] = await Promise.all([
        listPermissions(session),
        client.question.list(inDirectory(session.directory), strict),
      ]);
      const own = questions.filter(({ sessionID }) => sessionID === session.id);
      return [...permissions, ...own.map((question) => convertQuestion(question, session.directory))];
    },

    async readSurroundings({ id, directory }) {
      const [{ data: session }, { data: agents }] = await Promise.all([
        client.session.get({ sessionID: id }, strict),
        client.app.agents(inDirectory(directory), strict),
      ]);
      return {
        checkout: convertSession(session).checkout,
        rulesByAgent: Object.fromEntries(
          agents.map(({ name, permission }) => [name, permission.map(convertRule)]),
        ),
        sessionRules: (session.permission ?? []).map(convertRule),
      };
    },

    async reply({ id, session, content }, decision) {
      const target = { requestID: id, ...inDirectory(session.directory) };
      if (decision.decision === "answer") {
        await client.question.reply({ ...target, answers: decision.answers }, strict);
      } else if (content.kind === "question") {
        await client.question.reject(target, strict);
      } else {
        const message = decision.message || undefined;
        await client.permission.reply({ ...target, reply: decision.decision, message }, strict);
      }
    },

    async discard(request, cause) {
      // A deleted session's turn lives on, and would answer a rejection by calling the model again and again.
      const { id: sessionID, directory } = request.session;
      if (cause === "deleted") await client.session.abort({ sessionID, ...inDirectory(directory) }, strict);
      if (request.content.kind === "unreadable") return;
      await adapter.reply(request, { decision: "reject" }).catch((error) => {
        if (!isAppError(error, "not_found")) throw error;
      });
    },

    listSavedApprovals: async () => [],
    revokeSavedApproval: () => Promise.reject(new AppError("not_found", "opencode 1 saves no approvals.")),
  };
  return adapter;
}

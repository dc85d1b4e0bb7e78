import { AppError } from "@/lib/contracts/errors";
import { shortened } from "@/lib/contracts/format";
import { findRequest, storeRequest } from "../archive/store-requests";
import { isPurged, markGone, updateSessions } from "../archive/store-sessions";
import { write } from "../db/helpers";
import { messageIdOf, requestIdOf, sessionIdOf } from "../ids";
import { recordUses } from "../ledger/definition-uses";
import type { RemoteEvent } from "../opencode/adapter";
import { attendToRequests } from "./attend";
import { ensureSession, type Link } from "./link";
import { setActivity } from "./reconcile-requests";
import { settleAnswered, settleRequests } from "./settle-requests";

/** The events that must be applied in order. Those that only say "read this transcript again" are not. */
export type OrderedEvent = Extract<
  RemoteEvent,
  {
    type:
      | "text"
      | "activity"
      | "turn-failed"
      | "request-asked"
      | "request-answered"
      | "session-deleted"
      | "command-ran";
  }
>;

export async function handleEvent(link: Link, event: OrderedEvent): Promise<void> {
  const { serverId } = link;
  switch (event.type) {
    case "text": {
      const session = await ensureSession(link, event.sessionId);
      if (!session || (await isPurged(link.db, session))) return;
      const messageId = messageIdOf(session.id, event.messageId);
      return link.bus.publish({
        ...event,
        serverId,
        sessionId: session.id,
        rootId: session.rootId,
        messageId,
      });
    }
    case "activity": {
      const session = await ensureSession(link, event.sessionId);
      if (!session || session.goneAt !== null) return;
      await setActivity(link, session, event.activity);
      return event.activity ? undefined : settleRequests(link, session.id);
    }
    case "turn-failed": {
      const session = await ensureSession(link, event.sessionId);
      if (!session || (await isPurged(link.db, session))) return;
      await write(link, (trx) =>
        updateSessions(trx, [session.id], { failure: shortened(event.reason, 2000) }),
      );
      return link.announce("sessions");
    }
    case "request-asked": {
      const session = await ensureSession(link, event.request.session.id);
      if (!session) throw new AppError("not_found", "A request came from a session that cannot be read.");
      const stored = await storeRequest(link, session, event.request);
      return stored && attendToRequests(link, stored);
    }
    case "request-answered": {
      const request = await findRequest(link.db, requestIdOf(serverId, event.requestId));
      return request?.final === 0 ? settleAnswered(link, request, event.decision) : undefined;
    }
    case "command-ran": {
      const session = await ensureSession(link, event.sessionId);
      if (!session) return;
      await recordUses(link.db, [
        { id: event.messageId, sessionId: session.id, kind: "command", name: event.name, at: Date.now() },
      ]);
      return link.announce("usage");
    }
    case "session-deleted": {
      const id = sessionIdOf(serverId, event.sessionId);
      await markGone(link, [id]);
      link.announce("sessions");
      return settleRequests(link, id);
    }
  }
}

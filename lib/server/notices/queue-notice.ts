import { headlineOf } from "@/lib/contracts/describe-request";
import { shortened } from "@/lib/contracts/format";
import type { Notice } from "@/lib/contracts/notices";
import { riskLabels, spellOut } from "@/lib/contracts/risks";
import { remoteOf, updateRequest } from "../archive/store-requests";
import { type Store, write } from "../db/helpers";
import type { Db, RequestRow } from "../db/schema";
import { newId } from "../ids";
import type { Bus } from "../live/bus";

type Services = Store & { bus: Bus };

/** A push message holds 4 KB, and must not mislead any more than a card may. */
export const brief = (text: string, length: number) => shortened(spellOut(text.slice(0, length + 1)), length);

async function describePlace(db: Db, sessionId: string) {
  const { serverId, serverName, id, title } = await db
    .selectFrom("sessions as asker")
    .innerJoin("sessions as root", "root.id", "asker.rootId")
    .innerJoin("servers", "servers.id", "asker.serverId")
    .select(["asker.serverId", "servers.name as serverName", "root.id", "root.title"])
    .where("asker.id", "=", sessionId)
    .executeTakeFirstOrThrow();
  return {
    at: Date.now(),
    server: { id: serverId, name: serverName },
    session: { id, title: brief(title, 120) },
  };
}

/**
 * The deliveries are written together with the mark that a notice was given, so a crash neither loses nor
 * repeats one. Whether a channel wants it is decided when it is sent.
 */
export async function queueNotice(
  services: Services,
  mark: (trx: Db) => Promise<Notice | undefined>,
): Promise<void> {
  const notice = await write(services, async (trx) => {
    const given = await mark(trx);
    const delivery = { attempts: 0, dueAt: Date.now(), notice: JSON.stringify(given) };
    for (const { id } of given ? await trx.selectFrom("channels").select("id").execute() : [])
      await trx
        .insertInto("deliveries")
        .values({ id: `msg_${newId()}${newId()}`, channelId: id, ...delivery })
        .execute();
    return given;
  });
  if (notice) services.bus.publish({ type: "notice", notice });
}

export function noticeWaiting(services: Services, request: RequestRow): Promise<void> {
  return queueNotice(services, async (trx) => {
    await updateRequest(trx, request, { noticed: 1 });
    const place = await describePlace(trx, request.sessionId);
    const { content } = remoteOf(request);
    const { action, risks = [] } = content;
    const summary = brief(content.summary, 400);
    const flags = risks.map((risk) => `\n⚠ ${riskLabels[risk]}`).join("");
    return {
      ...place,
      topic: "request.waiting",
      title: `${brief(headlineOf(content), 80)}: ${place.session.title}`,
      body: summary + flags,
      path: `/inbox/${request.id}`,
      request: { id: request.id, action, summary, risks },
    };
  });
}

/** After a transcript is read. Whoever stopped a turn needs no notice of it. */
export function noticeEndOfTurn(services: Services, sessionId: string, stopped: boolean): Promise<void> {
  return queueNotice(services, async (trx) => {
    const ended = await trx
      .updateTable("sessions")
      .set({ owesNotice: 0 })
      .where((eb) => eb.and({ id: sessionId, owesNotice: 1, active: 0, unfinished: 0 }))
      .returning("failed")
      .executeTakeFirst();
    if (!ended || stopped) return undefined;
    const place = await describePlace(trx, sessionId);
    return {
      ...place,
      topic: ended.failed ? "session.failed" : "session.finished",
      title: `${ended.failed ? "Failed" : "Finished"}: ${place.session.title}`,
      body: `On ${place.server.name}`,
      path: `/sessions/${sessionId}`,
    };
  });
}

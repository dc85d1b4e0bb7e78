import type { AuditEntry, AuditQuery } from "@/lib/contracts/audit";
import type { Page } from "@/lib/contracts/paging";
import { requireScope } from "../access/require-scope";
import { isKnown, listAllServers } from "../access/server-access";
import { selectUsers } from "../accounts/users";
import { remoteOf } from "../archive/store-requests";
import { isAmong, isPast, toPage } from "../db/helpers";
import type { AuditRow, Db } from "../db/schema";
import { quarterMs } from "../ledger/rollups";
import type { Context } from "../runtime";
import { createCalendar } from "../stats/calendar";

function selectRows(
  db: Db,
  { action, person, server, from, to, tz, cursor, limit }: AuditQuery,
): Promise<AuditRow[]> {
  const { startOf, endOf } = createCalendar(tz);
  let rows = db
    .selectFrom("audit")
    .selectAll()
    .where((eb) => eb.and({ action, actorId: person, serverId: server }));
  if (from) rows = rows.where("at", ">=", startOf(from) * quarterMs);
  if (to) rows = rows.where("at", "<", endOf(to) * quarterMs);
  return rows
    .where(isPast(cursor, ["at", "id"], "desc"))
    .orderBy("at", "desc")
    .orderBy("id", "desc")
    .limit(limit + 1)
    .execute();
}

/** A decision's row holds only the request's id. Its text and how it ended are looked up when it is read. */
async function describeRequests(db: Db, ids: string[]) {
  const requests = await db.selectFrom("requests").selectAll().where(isAmong("id", ids)).execute();
  return new Map(
    requests.map((row) => [row.id, { request: remoteOf(row).content.summary, outcome: row.status }]),
  );
}

export async function listAudit(context: Context, query: AuditQuery): Promise<Page<AuditEntry>> {
  requireScope(context.actor, "audit:read");
  const servers = new Map((await listAllServers(context)).map((server) => [server.id, server]));
  const emails = new Map((await selectUsers(context.db).execute()).map(({ id, email }) => [id, email]));
  const page = toPage(await selectRows(context.db, query), query.limit, (row) => [row.at, row.id]);
  const rows = page.items.map((row) => ({
    ...row,
    actorEmail: emails.get(row.actorId) ?? null,
    detail: JSON.parse(row.detail) as AuditEntry["detail"],
  }));
  const requests = await describeRequests(
    context.db,
    rows.flatMap(({ detail }) => detail.requestId ?? []),
  );

  const items = rows.map(({ serverId, detail: { requestId = "", ...detail }, ...entry }): AuditEntry => {
    const server = servers.get(serverId ?? "");
    if (!server) return { ...entry, server: null, detail };
    if (!isKnown(server)) return { ...entry, server: "A personal server", detail: {} };
    return {
      ...entry,
      server: server.name,
      detail: { ...detail, ...(server.access.see && requests.get(requestId)) },
    };
  });
  return { items, nextCursor: page.nextCursor };
}

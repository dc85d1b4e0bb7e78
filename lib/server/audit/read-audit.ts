import type { AuditEntry, AuditQuery } from "@/lib/contracts/audit";
import { givenFilters } from "@/lib/contracts/filters";
import type { Page } from "@/lib/contracts/paging";
import { requireScope } from "../access/require-scope";
import { isKnown, listAllServers } from "../access/server-access";
import { selectUsers } from "../accounts/users";
import { remoteOf } from "../archive/store-requests";
import { isAmong, isPast, toPage } from "../db/helpers";
import type { AuditRow, Db } from "../db/schema";
import type { Context } from "../runtime";
import { isOnDays } from "../stats/calendar";

function selectRows(
  db: Db,
  { action, person, server, cursor, limit, ...days }: AuditQuery,
): Promise<AuditRow[]> {
  return db
    .selectFrom("audit")
    .selectAll()
    .where((eb) => eb.and({ action, actorId: person, serverId: server }))
    .where(isOnDays("at", days))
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

async function describeGrants(db: Db, ids: string[]) {
  const grants = await db.selectFrom("grants").select(["id", "pattern"]).where(isAmong("id", ids)).execute();
  return new Map(grants.map(({ id, pattern }) => [id, { request: pattern }]));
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
  const grants = await describeGrants(
    context.db,
    rows.flatMap(({ detail }) => detail.grantId ?? []),
  );

  const items = rows.map(
    ({
      serverId,
      detail: { requestId = "", grantId = "", directory, path, to, ...detail },
      ...entry
    }): AuditEntry => {
      const server = servers.get(serverId ?? "");
      if (!server) return { ...entry, server: null, detail };
      if (!isKnown(server)) return { ...entry, server: "A personal server", detail: {} };
      return {
        ...entry,
        server: server.name,
        detail: {
          ...detail,
          ...(server.access.see &&
            givenFilters({ path, to, directory, ...(requests.get(requestId) ?? grants.get(grantId)) })),
        },
      };
    },
  );
  return { items, nextCursor: page.nextCursor };
}

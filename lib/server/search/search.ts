import { type RawBuilder, sql } from "kysely";
import type { Page } from "@/lib/contracts/paging";
import type { Hit, SearchQuery } from "@/lib/contracts/search";
import { withQuery } from "@/lib/contracts/with-query";
import { type AccessibleServer, visibleServers } from "../access/server-access";
import { readStored } from "../archive/message-bodies";
import { isAmong, readCursor, toPage } from "../db/helpers";
import type { SearchDocRow } from "../db/schema";
import { payersOf } from "../ledger/payers";
import { quarterMs } from "../ledger/rollups";
import { readMessage } from "../opencode/messages";
import { createProjectNamer } from "../projects/list-projects";
import type { Context } from "../runtime";
import { unpackMessage } from "../shares/copy-transcript";
import { isReadableBy } from "../shares/share-access";
import { quartersOf } from "../stats/calendar";
import { type Band, textIndexes } from "./engines";
import { parseQuery, type Term } from "./parse-query";
import { createSnipper } from "./snippets";
import { idAt, titleBand } from "./store-index";
import { facetToken } from "./tokens";

type Found = SearchDocRow & { title: string; projectId: string | null; at: number };

function conditionsOf(
  { actor }: Context,
  servers: AccessibleServer[],
  { project, server, state, person }: SearchQuery,
): RawBuilder<boolean>[] {
  const seen = servers.map(({ id }) => id);
  // A share is searched by those who cannot search its session.
  const inShare = sql`docs."shareId" in (select shares.id from shares left join sessions as source on source.id = shares."sessionId"
    where ${isReadableBy(actor)} and (source.id is null or source."purgedAt" is not null or not (${isAmong("source.serverId", seen)})))`;
  const exact = Object.entries({
    "sessions.projectId": project,
    "sessions.serverId": server,
    "roots.state": state,
  });
  return [
    sql`(${isAmong("sessions.serverId", seen)} or ${inShare})`,
    ...exact.flatMap(([column, value]) => (value ? isAmong(column, [value]) : [])),
    ...(person ? [isAmong("docs.payer", payersOf(person, servers))] : []),
  ];
}

/** The newest first, and titles before messages. */
async function findDocs(
  context: Context,
  servers: AccessibleServer[],
  query: SearchQuery,
  terms: Term[],
  below: number,
): Promise<Found[]> {
  const facets = (["session", "model", "agent", "tool"] as const).flatMap((facet) =>
    query[facet] ? { tokens: [facetToken(facet, query[facet])], isPrefix: false } : [],
  );
  const conditions = sql.join(conditionsOf(context, servers, query), sql` and `);

  async function findIn(band: Band, wanted: number): Promise<Found[]> {
    let rows: Found[] = [];
    for (const { from, where, id } of textIndexes[context.engine].match([...terms, ...facets], band)) {
      if (rows.length === wanted) break;
      ({ rows } = await sql<Found>`
        select docs.id, docs."sessionId", docs."shareId", docs."messageId", sessions.title, sessions."projectId", sessions."createdAt" as at
        from ${from}
        left join sessions on sessions.id = docs."sessionId"
        left join sessions as roots on roots.id = sessions."rootId"
        where ${where} and ${conditions}
        order by ${id} desc limit ${wanted}`.execute(context.db));
    }
    return rows;
  }

  const { start, end } = quartersOf(query);
  const found: Found[] = [];
  for (const band of [titleBand, 0]) {
    const [first, last] = [
      band + (query.from ? idAt(start * quarterMs) : 0),
      Math.min(below, band + (query.to ? idAt(end * quarterMs) : titleBand)),
    ];
    if (first < last)
      found.push(
        ...(await findIn({ first, last, ofTitles: band === titleBand }, query.limit + 1 - found.length)),
      );
  }
  return found;
}

async function presentHits(context: Context, docs: Found[], terms: Term[]): Promise<Hit[]> {
  const { db } = context;
  const snip = createSnipper(terms);
  const nameOf = await createProjectNamer(context);
  const messageIds = docs.flatMap(({ shareId, messageId }) => (shareId ? [] : (messageId ?? [])));
  const stored = await readStored(db, db.selectFrom("messages").where(isAmong("id", messageIds)));

  async function inSession({ sessionId, messageId, title, projectId, at }: Found): Promise<Hit> {
    const row = stored.find(({ id }) => id === messageId);
    const { partId, ...shown } = row ? snip.message(readMessage(row.dialect, row.body)) : snip.title(title);
    const path = withQuery(`/sessions/${sessionId}`, { at: messageId, part: partId });
    return {
      sessionId,
      shareId: null,
      messageId,
      path,
      title,
      project: nameOf(projectId ?? ""),
      at: row?.createdAt ?? at,
      ...shown,
    };
  }

  async function inShare({ shareId, messageId }: Found): Promise<Hit | undefined> {
    const share = await db
      .selectFrom("shares")
      .select(["title", "project", "createdAt as at"])
      .where("id", "=", shareId)
      .executeTakeFirst();
    if (!share) return undefined;
    const row = await db
      .selectFrom("shareMessages")
      .select(["subagent", "body"])
      .where("shareId", "=", shareId)
      .where("id", "=", messageId ?? "")
      .executeTakeFirst();
    const message = row && unpackMessage(row);
    const { partId: _, ...shown } = message ? snip.message(message) : snip.title(share.title);
    const path = withQuery(`/reviews/${shareId}`, { at: messageId, subagent: row?.subagent || null });
    return {
      sessionId: null,
      shareId,
      messageId,
      path,
      ...share,
      at: message?.createdAt ?? share.at,
      ...shown,
    };
  }

  return (await Promise.all(docs.map((doc) => (doc.shareId ? inShare : inSession)(doc)))).filter(
    (hit) => hit !== undefined,
  );
}

export async function search(context: Context, query: SearchQuery): Promise<Page<Hit>> {
  const servers = [...(await visibleServers(context)).values()];
  const [below, continued] = query.cursor ? readCursor(query.cursor) : [2 * titleBand, undefined];
  // A last word that occurs nowhere may be only half typed.
  for (const mode of continued ? [continued] : ["whole", "prefix"]) {
    const terms = parseQuery(query.q, mode === "prefix");
    const docs =
      terms.length > 0
        ? await textIndexes[context.engine].search(context.db, (db) =>
            findDocs({ ...context, db }, servers, query, terms, below),
          )
        : [];
    const { items, nextCursor } = toPage(docs, query.limit, ({ id }) => [id, mode]);
    if (items.length > 0) return { items: await presentHits(context, items, terms), nextCursor };
  }
  return { items: [], nextCursor: null };
}

import { sql } from "kysely";
import type { Page } from "@/lib/contracts/paging";
import { hasScope } from "@/lib/contracts/roles";
import type { Share, ShareDetail, SharesQuery } from "@/lib/contracts/shares";
import { visibleServers } from "../access/server-access";
import { isAmong, isPast, toPage } from "../db/helpers";
import type { ShareRow } from "../db/share-schema";
import type { Context } from "../runtime";
import { snapshotOf } from "./copy-transcript";
import { describeDraft } from "./drafts";
import { hasPublicLink, publicUrlOf } from "./public-links";
import { linkTo } from "./publish";
import { isReadableBy, listReaders, requireShare } from "./share-access";

const listedColumns = [
  "id",
  "ownerId",
  "ownerName",
  "everyone",
  "title",
  "project",
  "revision",
  "linkExpiresAt",
  "createdAt",
  "updatedAt",
] as const;
type ListedRow = Pick<ShareRow, (typeof listedColumns)[number]>;

async function presentShares(context: Context, rows: ListedRow[]): Promise<Share[]> {
  const { db, actor } = context;
  const areListed = isAmong(
    "shareId",
    rows.map(({ id }) => id),
  );
  const named = await db
    .selectFrom("shareReaders")
    .innerJoin("users", "users.id", "userId")
    .select(["shareId", "users.id", "name"])
    .where(areListed)
    .orderBy("name")
    .execute();
  const reviewers = await db.selectFrom("reviewers").selectAll().where(areListed).orderBy("name").execute();
  const open = await db
    .selectFrom("comments")
    .select(["shareId", sql<number>`count(*)`.as("count")])
    .where(areListed)
    .where(sql<boolean>`id = "threadId" and "resolvedBy" is null and verdict is null`)
    .groupBy("shareId")
    .execute();

  return rows.map(
    ({ id, ownerId, ownerName, everyone, title, project, revision, createdAt, updatedAt, ...link }) => {
      const audience = named
        .filter(({ shareId }) => shareId === id)
        .map((person) => ({ id: person.id, name: person.name }));
      const mayRead =
        everyone === 1 || ownerId === actor.id || audience.some((person) => person.id === actor.id);
      return {
        ...linkTo(context, id),
        title: mayRead ? title : null,
        project: mayRead ? project : null,
        owner: { id: ownerId, name: ownerName },
        audience: everyone ? "team" : audience,
        hasPublicLink: hasPublicLink(link),
        reviewers: reviewers
          .filter(({ shareId }) => mayRead && shareId === id)
          .map((each) => ({
            id: each.userId,
            name: each.name,
            state: each.state,
            outdated: each.state !== "requested" && each.revision < revision,
          })),
        openThreads: (mayRead && open.find(({ shareId }) => shareId === id)?.count) || 0,
        canRevoke: hasScope(actor, ownerId === actor.id ? "shares:comment" : "shares:manage"),
        createdAt,
        updatedAt,
      };
    },
  );
}

/** An admin also gets those that they may not read, without their words, so that none is beyond revoking. */
export async function listShares(
  context: Context,
  { list, session, cursor, limit }: SharesQuery,
): Promise<Page<Share>> {
  const { db, actor } = context;
  const askedOfMe = db
    .selectFrom("reviewers")
    .select("shareId")
    .where((eb) => eb.and({ userId: actor.id, state: "requested" as const }));
  const rows = await db
    .selectFrom("shares")
    .select(listedColumns)
    .where((eb) =>
      eb.and({ isDraft: 0 as const, sessionId: session, ownerId: list === "mine" ? actor.id : undefined }),
    )
    .$if(list !== "all" || actor.role !== "admin" || session !== undefined, (shares) =>
      shares.where(isReadableBy(actor)),
    )
    .$if(list === "waiting", (shares) => shares.where("id", "in", askedOfMe))
    .where(isPast(cursor, ["updatedAt", "id"], "desc"))
    .orderBy("updatedAt", "desc")
    .orderBy("id", "desc")
    .limit(limit + 1)
    .execute();
  const { items, nextCursor } = toPage(rows, limit, (row) => [row.updatedAt, row.id]);
  return { items: await presentShares(context, items), nextCursor };
}

async function describeSource(
  context: Context,
  { sessionId, sourceUpdatedAt }: ShareRow,
): Promise<ShareDetail["session"]> {
  const { db } = context;
  const session = await db
    .selectFrom("sessions")
    .select(["id", "serverId"])
    .where("id", "=", sessionId ?? "")
    .executeTakeFirst();
  const server = session && (await visibleServers(context)).get(session.serverId);
  if (!session || !server) return null;
  const last = await db
    .selectFrom("messages")
    .select("createdAt")
    .where("sessionId", "=", session.id)
    .where("removed", "=", 0)
    .orderBy("position", "desc")
    .limit(1)
    .executeTakeFirst();
  return { id: session.id, canAct: server.access.act, hasNewer: (last?.createdAt ?? 0) > sourceUpdatedAt };
}

export async function getShare(context: Context, id: string): Promise<ShareDetail> {
  const share = await requireShare(context, id);
  const [listed] = await presentShares(context, [share]);
  const { sealedLink, linkExpiresAt, ownerId } = share;
  const showsLink = sealedLink && hasPublicLink(share) && ownerId === context.actor.id;
  return {
    ...(listed as Share),
    ...snapshotOf(share),
    readers: (await listReaders(context.db, share)).map((reader) => ({ id: reader.id, name: reader.name })),
    session: await describeSource(context, share),
    publicLink: showsLink
      ? { url: publicUrlOf(context, context.vault.open(sealedLink)), expiresAt: linkExpiresAt ?? 0 }
      : null,
    draft: await describeDraft(context, share),
  };
}

import { batches, fromInsert, type Store, write } from "../db/helpers";
import { type Db, flag, type SessionRow } from "../db/schema";
import { digest, sessionIdOf } from "../ids";
import { serverPayer } from "../ledger/payers";
import { moveUsage } from "../ledger/record-usage";
import type { Activity, RemoteSession } from "../opencode/adapter";
import { addDocs, removeDocs } from "../search/store-index";
import { toIndexed } from "../search/tokens";
import { placeOf } from "./places";
import { refreshTrees } from "./session-trees";

const witnessedWithinMs = 60_000;

const unsynced = {
  model: null,
  syncedFingerprint: null,
  problem: null,
  revision: 0,
  active: 0,
  retry: null,
  failed: 0,
  unfinished: 0,
  owesNotice: 0,
  purgedAt: null,
  searchId: null,
  failure: null,
  cost: 0,
  reportedSpend: null,
  state: "idle",
  treeCost: 0,
} satisfies Partial<SessionRow>;

type Lineage = Pick<SessionRow, "parentId" | "rootId">;

export function findSession(db: Db, serverId: string, opencodeId: string): Promise<SessionRow | undefined> {
  return db
    .selectFrom("sessions")
    .selectAll()
    .where("id", "=", sessionIdOf(serverId, opencodeId))
    .executeTakeFirst();
}

/** A subagent whose parent is nowhere to be found stands as a root, so that it still shows. */
function createLineageFinder(db: Db, serverId: string, sessions: RemoteSession[]) {
  const unvisited = new Map(sessions.map((session) => [session.id, session]));
  const found = new Map<string, Lineage>();

  return async function lineageOf(opencodeId: string): Promise<Lineage | undefined> {
    const session = unvisited.get(opencodeId);
    if (!session) return found.get(opencodeId) ?? findSession(db, serverId, opencodeId);
    unvisited.delete(opencodeId);
    const parent = session.parentId ? await lineageOf(session.parentId) : undefined;
    const lineage =
      parent && session.parentId
        ? { parentId: sessionIdOf(serverId, session.parentId), rootId: parent.rootId }
        : { parentId: null, rootId: sessionIdOf(serverId, opencodeId) };
    found.set(opencodeId, lineage);
    return lineage;
  };
}

function describe(serverId: string, session: RemoteSession, lineage: Lineage | undefined) {
  const id = sessionIdOf(serverId, session.id);
  const checkout = placeOf(serverId, session);
  const listed = {
    parentId: lineage?.parentId ?? null,
    rootId: lineage?.rootId ?? id,
    forkOf: session.forkOf ?? null,
    projectId: checkout.projectId,
    directory: session.directory,
    title: session.title,
    agent: session.agent,
    createdAt: Math.round(session.createdAt),
    updatedAt: Math.round(session.updatedAt),
    archived: flag(session.archived),
    revertedFrom: session.revertedFrom,
  };
  const fields = { ...listed, goneAt: null, recordHash: digest(JSON.stringify(listed)) };
  return { id, session, fields, checkout };
}

async function upsert(trx: Db, serverId: string, changed: ReturnType<typeof describe>[]): Promise<void> {
  const unique = <Row extends { id: string }>(rows: Row[]) => [
    ...new Map(rows.map((row) => [row.id, row])).values(),
  ];
  const listedColumns = Object.keys(changed[0]?.fields ?? {});
  await trx
    .insertInto("checkouts")
    .values(unique(changed.map(({ checkout }) => checkout)))
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  await trx
    .insertInto("sessions")
    .values(
      unique(
        changed.map(({ id, session, fields }) => ({
          id,
          serverId,
          opencodeId: session.id,
          witnessed: flag(Date.now() - session.createdAt < witnessedWithinMs),
          ...fields,
          ...unsynced,
        })),
      ),
    )
    .onConflict((conflict) => conflict.column("id").doUpdateSet(fromInsert(listedColumns)))
    .execute();
}

export const purgedTitle = "Purged session";

/** The root bears the mark, so that it covers subagents that begin later. */
export async function isPurged(db: Db, { rootId }: Pick<SessionRow, "rootId">): Promise<boolean> {
  const root = await db.selectFrom("sessions").select("purgedAt").where("id", "=", rootId).executeTakeFirst();
  return Boolean(root?.purgedAt);
}

async function indexTitles(
  { db: trx, engine }: Store,
  serverId: string,
  changed: ReturnType<typeof describe>[],
  before: Map<string, Pick<SessionRow, "title" | "searchId">>,
): Promise<void> {
  const retitled = [...new Map(changed.map((each) => [each.id, each])).values()].filter(
    ({ id, fields }) => fields.title !== purgedTitle && before.get(id)?.title !== fields.title,
  );
  await removeDocs(
    trx,
    retitled.map(({ id }) => before.get(id)?.searchId),
  );
  const docs = retitled.map(({ id, fields }) => ({
    sessionId: id,
    shareId: null,
    messageId: null,
    payer: serverPayer(serverId),
    at: fields.createdAt,
    indexed: toIndexed([fields.title], []),
  }));
  for (const [index, searchId] of (await addDocs(trx, engine, docs)).entries())
    await trx
      .updateTable("sessions")
      .set({ searchId })
      .where("id", "=", retitled[index]?.id ?? "")
      .execute();
}

/** Stores listed records, and says which of them have a transcript that is not yet in the archive. */
export async function storeSessions(store: Store, serverId: string, sessions: RemoteSession[]) {
  const lineageOf = createLineageFinder(store.db, serverId, sessions);
  const outdated: RemoteSession[] = [];
  let changedAny = false;

  for (const batch of batches(sessions, 250)) {
    const described = [];
    for (const session of batch) described.push(describe(serverId, session, await lineageOf(session.id)));
    const rows = await store.db
      .selectFrom("sessions")
      .select(["id", "projectId", "recordHash", "syncedFingerprint", "goneAt"])
      .where(
        "id",
        "in",
        described.map(({ id }) => id),
      )
      .execute();
    const stored = new Map(rows.map((row) => [row.id, row]));

    for (const { id, session } of described) {
      if (stored.get(id)?.syncedFingerprint !== session.fingerprint) outdated.push(session);
    }
    const changed = described.filter(({ id, fields }) => {
      const row = stored.get(id);
      return row?.recordHash !== fields.recordHash || row.goneAt !== null;
    });
    if (changed.length === 0) continue;
    changedAny = true;
    await write(store, async (trx) => {
      const titled = await trx
        .selectFrom("sessions")
        .select(["id", "title", "searchId", "purgedAt"])
        .where(
          "id",
          "in",
          changed.flatMap(({ id, fields }) => [id, fields.rootId]),
        )
        .execute();
      const before = new Map(titled.map((row) => [row.id, row]));
      for (const { fields } of changed) if (before.get(fields.rootId)?.purgedAt) fields.title = purgedTitle;
      await upsert(trx, serverId, changed);
      await indexTitles({ ...store, db: trx }, serverId, changed, before);
      const moved = changed.filter(
        ({ id, fields }) => (stored.get(id) ?? fields).projectId !== fields.projectId,
      );
      await moveUsage(trx, new Map(moved.map(({ id, fields }) => [id, fields.projectId])));
      await refreshTrees(
        trx,
        changed.filter(({ id }) => stored.has(id)).map(({ fields }) => fields.rootId),
      );
    });
    // Lets pages and approvals through during a long list.
    if (sessions.length > batch.length) await new Promise(setImmediate);
  }
  return { outdated, changedAny };
}

/** Changes sessions and brings their trees' states up to date. */
export async function updateSessions(trx: Db, ids: string[], change: Partial<SessionRow>): Promise<void> {
  for (const batch of batches(ids)) {
    const rows = await trx
      .updateTable("sessions")
      .set(change)
      .where("id", "in", batch)
      .returning("rootId")
      .execute();
    await refreshTrees(
      trx,
      rows.map((row) => row.rootId),
    );
  }
}

/** Says whether anything changed. */
export async function storeActivity(
  store: Store,
  session: SessionRow,
  activity: Activity | null,
): Promise<boolean> {
  // Some errors end no turn: it goes on after a context overflow, for one.
  const change = {
    active: flag(activity),
    retry: activity?.retry ?? null,
    failure: activity ? null : session.failure,
  };
  if (
    session.active === change.active &&
    session.retry === change.retry &&
    session.failure === change.failure
  )
    return false;
  const owesNotice = activity && session.parentId === null ? { owesNotice: flag(true) } : {};
  await write(store, (trx) => updateSessions(trx, [session.id], { ...change, ...owesNotice }));
  return true;
}

/** A session that its server no longer has is kept, transcript and cost included. */
export function markGone(store: Store, ids: string[]): Promise<void> {
  return write(store, (trx) => updateSessions(trx, ids, { goneAt: Date.now(), active: 0, retry: null }));
}

export function listActiveSessions(db: Db, serverId: string): Promise<SessionRow[]> {
  return db
    .selectFrom("sessions")
    .selectAll()
    .where("active", "=", 1)
    .where("serverId", "=", serverId)
    .execute();
}

export function listUnfinishedSessions(db: Db, serverId: string) {
  return db
    .selectFrom("sessions")
    .select(["opencodeId", "directory", "updatedAt"])
    .where((eb) => eb.and({ unfinished: 1, serverId }))
    .where("goneAt", "is", null)
    .execute();
}

export function listPresentSessions(db: Db, serverId: string) {
  return db
    .selectFrom("sessions")
    .select(["id", "opencodeId"])
    .where("serverId", "=", serverId)
    .where("goneAt", "is", null)
    .execute();
}

import { isDeepStrictEqual } from "node:util";
import { sql } from "kysely";
import { isAmong } from "../db/helpers";
import { type Db, flag, type SessionRow } from "../db/schema";
import { type LedgerRow, spendMeasures, tokenMeasures } from "../db/usage-schema";
import { hasTokens, mapSpend, type StoredSpend } from "./entries";
import { serverPayer } from "./payers";
import { replaceRows } from "./record-usage";
import { noMeasures } from "./rollups";

// 2.x adds some spend to a session's total only: its title, and turns reverted before we saw them.
// One row per opencode session holds what the total has beyond the calls in the ledger.

const minus = (total: StoredSpend, part: StoredSpend) =>
  mapSpend((measure) => Math.max(0, total[measure] - part[measure]));

/** The sessions forked from it, and from those in turn. */
async function listForkIds(trx: Db, opencodeId: string): Promise<string[]> {
  const [origins, ids] = [new Set([opencodeId]), [] as string[]];
  for (const origin of origins) {
    for (const fork of await trx
      .selectFrom("sessions")
      .select(["id", "opencodeId"])
      .where("forkOf", "=", origin)
      .execute()) {
      ids.push(fork.id);
      origins.add(fork.opencodeId);
    }
  }
  return ids;
}

/** `twinIds` are the session on every server that has it, this one included. */
async function findRest(trx: Db, session: SessionRow, twinIds: string[]): Promise<StoredSpend> {
  const calls = trx.selectFrom("ledger").where("calls", "=", sql.lit(1));
  const isInTwins = sql<boolean>`${isAmong("sessionId", twinIds)} and source != ''`;
  const isOwn =
    twinIds.length === 1
      ? isInTwins
      : sql<boolean>`${isInTwins} and source in (select "opencodeId" from messages where "sessionId" = ${session.id})`;
  const sums = spendMeasures.map((measure) => sql<number>`coalesce(sum(${sql.ref(measure)}), 0)`.as(measure));
  let rest = minus(
    JSON.parse(session.reportedSpend ?? ""),
    (await calls.select(sums).where(isOwn).executeTakeFirstOrThrow()) as StoredSpend,
  );

  const forkIds = await listForkIds(trx, session.opencodeId);
  if (twinIds.length === 1 && forkIds.length === 0) return rest;
  // A turn that was reverted here can live on in a fork or a twin. It is in the total if it fits in what is left.
  const elsewhere = await calls
    .selectAll()
    .where(
      sql<boolean>`((${isInTwins} and not (${isOwn})) or (${isAmong("sessionId", forkIds)} and source = ''))`,
    )
    .where((eb) => eb.between("at", session.createdAt, session.updatedAt))
    .orderBy("at")
    .orderBy("signature")
    .execute();
  for (const call of elsewhere)
    if (tokenMeasures.every((measure) => call[measure] <= rest[measure])) rest = minus(rest, call);
  return rest;
}

async function recordRest(trx: Db, opencodeId: string, twins: SessionRow[]): Promise<void> {
  const reporting = twins.filter(({ reportedSpend }) => reportedSpend);
  if (reporting.length === 0) return;
  const key = { signature: opencodeId, source: "total" };
  const rows: LedgerRow[] = [];
  for (const twin of reporting) {
    const { id: sessionId, serverId, projectId, createdAt: at } = twin;
    const rest = await findRest(
      trx,
      twin,
      twins.map(({ id }) => id),
    );
    // Without tokens, what is left is only the rounding of the server's floating-point sum.
    if (hasTokens(rest))
      rows.push({
        ...key,
        sessionId,
        serverId,
        projectId,
        payer: serverPayer(serverId),
        at,
        model: "",
        agent: "",
        tool: "",
        unpriced: flag(rest.cost === 0),
        ...noMeasures(),
        ...rest,
      });
  }
  const after = rows.sort((a, b) => b.cost - a.cost || b.output - a.output).slice(0, 1);
  const before = await trx
    .selectFrom("ledger")
    .selectAll()
    .where((eb) => eb.and(key))
    .execute();
  if (!isDeepStrictEqual(before, after)) await replaceRows(trx, after, before);
}

/** Also for the sessions that it was forked from, whose reverted turns it may hold. */
export async function recordUnitemisedSpend(trx: Db, opencodeId: string): Promise<void> {
  const lineage = new Set([opencodeId]);
  for (const id of lineage) {
    const twins = await trx
      .selectFrom("sessions")
      .selectAll()
      .where("opencodeId", "=", id)
      .orderBy("witnessed", "desc")
      .orderBy("id")
      .execute();
    await recordRest(trx, id, twins);
    for (const { forkOf } of twins) if (forkOf) lineage.add(forkOf);
  }
}

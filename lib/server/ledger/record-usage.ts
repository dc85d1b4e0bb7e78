import { isDeepStrictEqual } from "node:util";
import { sql } from "kysely";
import { bulkInsert } from "../db/bulk-insert";
import { batches } from "../db/helpers";
import { type Db, flag } from "../db/schema";
import { type LedgerRow, spendMeasures } from "../db/usage-schema";
import { hasTokens, mapSpend, type StoredSpend } from "./entries";
import { noMeasures, updateRollups } from "./rollups";

const insertRows = bulkInsert<LedgerRow>((db, rows) => db.insertInto("ledger").values(rows));

async function replaceRows(trx: Db, added: LedgerRow[], dropped: LedgerRow[]): Promise<void> {
  for (const { signature, source } of dropped) {
    await trx.deleteFrom("ledger").where("signature", "=", signature).where("source", "=", source).execute();
  }
  await insertRows(trx, added);
  await updateRollups(trx, added, dropped);
}

type Rank = (holder: Pick<LedgerRow, "serverId" | "sessionId">) => string;

/** Of several sessions that hold a call, the lowest has it: one on the server that was added first. */
async function createRank(trx: Db): Promise<Rank> {
  const servers = await trx.selectFrom("servers").select(["id", "createdAt"]).execute();
  const addedAt = new Map(servers.map(({ id, createdAt }) => [id, createdAt]));
  return ({ serverId, sessionId }) => `${addedAt.get(serverId)} ${serverId} ${sessionId}`;
}

/** The rows that one signature should have once `entry` is taken into account, whatever came first. */
function merge(rows: LedgerRow[], entry: LedgerRow, rank: Rank): LedgerRow[] {
  // A copy stands in for its call only until an original is seen.
  if (entry.source === "" && rows.some((row) => row.source !== "")) return rows;
  const same = rows.find((row) => row.source === entry.source);
  if (same && (rank(same) < rank(entry) || isDeepStrictEqual({ ...same }, entry))) return rows;
  // Two originals with different ids are two real calls that happen to agree.
  return [...rows.filter((row) => row !== same && row.source !== ""), entry];
}

/** Adds calls to the ledger. Any order and any repetition give the same rows. */
export async function recordUsage(trx: Db, entries: LedgerRow[]): Promise<void> {
  const before: LedgerRow[] = [];
  for (const signatures of batches([...new Set(entries.map((entry) => entry.signature))])) {
    before.push(
      ...(await trx.selectFrom("ledger").selectAll().where("signature", "in", signatures).execute()),
    );
  }

  const bySignature = new Map<string, LedgerRow[]>();
  const rowsLike = ({ signature }: LedgerRow) => bySignature.get(signature) ?? [];
  for (const row of before) bySignature.set(row.signature, [...rowsLike(row), row]);
  const rank = await createRank(trx);
  for (const entry of entries) bySignature.set(entry.signature, merge(rowsLike(entry), entry, rank));

  const after = new Set([...bySignature.values()].flat());
  const existing = new Set(before);
  await replaceRows(
    trx,
    [...after].filter((row) => !existing.has(row)),
    before.filter((row) => !after.has(row)),
  );
}

/**
 * 2.x adds some spend to a session's total only: its title, and turns reverted before we saw them.
 * One row per opencode session holds what the total has beyond the calls, on whichever server those were seen.
 */
export async function recordUnitemisedSpend(trx: Db, opencodeId: string): Promise<void> {
  const twins = await trx
    .selectFrom("sessions")
    .select(["id", "serverId", "projectId", "createdAt", "reportedSpend"])
    .where("opencodeId", "=", opencodeId)
    .execute();
  const [highest] = twins
    .flatMap((twin) =>
      twin.reportedSpend ? [{ ...twin, total: JSON.parse(twin.reportedSpend) as StoredSpend }] : [],
    )
    .sort((a, b) => b.total.cost - a.total.cost || b.total.output - a.total.output || (a.id < b.id ? -1 : 1));
  if (!highest) return;

  const itemised = (await trx
    .selectFrom("ledger")
    .select(spendMeasures.map((measure) => sql<number>`coalesce(sum(${sql.ref(measure)}), 0)`.as(measure)))
    .where(
      "sessionId",
      "in",
      twins.map((twin) => twin.id),
    )
    .where("calls", "=", sql.lit(1))
    .where("source", "!=", "")
    .executeTakeFirstOrThrow()) as StoredSpend;
  const rest = mapSpend((measure) => Math.max(0, highest.total[measure] - itemised[measure]));

  const { id: sessionId, serverId, projectId, createdAt: at } = highest;
  const key = { signature: opencodeId, source: "total" };
  const row = {
    ...key,
    sessionId,
    serverId,
    projectId,
    at,
    model: "",
    agent: "",
    tool: "",
    unpriced: flag(rest.cost === 0),
    ...noMeasures(),
    ...rest,
  };
  const before = await trx
    .selectFrom("ledger")
    .selectAll()
    .where((eb) => eb.and(key))
    .execute();
  // Without tokens, what is left is only the rounding of the server's floating-point sum.
  const after = hasTokens(rest) ? [row] : [];
  if (!isDeepStrictEqual(before, after)) await replaceRows(trx, after, before);
}

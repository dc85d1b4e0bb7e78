import { isDeepStrictEqual } from "node:util";
import { bulkInsert } from "../db/bulk-insert";
import { batches } from "../db/helpers";
import { type Db, flag } from "../db/schema";
import type { LedgerRow } from "../db/usage-schema";
import { hasTokens } from "./entries";
import { isServerPayer } from "./payers";
import { updateRollups } from "./rollups";

const insertRows = bulkInsert<LedgerRow>((db, rows) => db.insertInto("ledger").values(rows));

export async function replaceRows(trx: Db, added: LedgerRow[], dropped: LedgerRow[]): Promise<void> {
  for (const { signature, source } of dropped) {
    await trx.deleteFrom("ledger").where("signature", "=", signature).where("source", "=", source).execute();
  }
  await insertRows(trx, added);
  await updateRollups(trx, added, dropped);
}

type Rank = (row: LedgerRow) => string;

/**
 * Of several sessions that hold a call, the lowest has it: one that holds it finished, then one that we saw begin, then one
 * on the server that was added first. None of that depends on the order of syncing.
 */
async function createRank(trx: Db, rows: LedgerRow[]): Promise<Rank> {
  const ids = new Set(rows.map(({ sessionId }) => sessionId));
  const holders = trx
    .selectFrom("sessions")
    .innerJoin("servers", "servers.id", "sessions.serverId")
    .select(["sessions.id", "witnessed", "servers.createdAt", "serverId"]);
  const rivals = ids.size > 1 ? await holders.where("sessions.id", "in", [...ids]).execute() : [];
  const ranks = new Map(
    rivals.map(({ id, witnessed, createdAt, serverId }) => [
      id,
      `${1 - witnessed} ${createdAt} ${serverId} ${id}`,
    ]),
  );
  return (row) => `${flag(!hasTokens(row))} ${ranks.get(row.sessionId)}`;
}

/** The rows that one signature should have once `entry` is taken into account, whatever came first. */
function merge(rows: LedgerRow[], seen: LedgerRow, rank: Rank): LedgerRow[] {
  // A copy stands in for its call only until an original is seen.
  if (seen.source === "" && rows.some((row) => row.source !== "")) return rows;
  const same = rows.find((row) => row.source === seen.source);
  // After a purge, only the ledger still knows who prompted.
  const isUnclaimed = same?.sessionId === seen.sessionId && isServerPayer(seen.payer);
  const entry = isUnclaimed ? { ...seen, payer: same.payer } : seen;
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
  const rank = await createRank(trx, [...before, ...entries]);
  for (const entry of entries) bySignature.set(entry.signature, merge(rowsLike(entry), entry, rank));

  const after = new Set([...bySignature.values()].flat());
  const existing = new Set(before);
  await replaceRows(
    trx,
    [...after].filter((row) => !existing.has(row)),
    before.filter((row) => !after.has(row)),
  );
}

/** A session's past goes with it to another project, as it would if it were first synced now. */
export async function moveUsage(trx: Db, projectBySession: Map<string, string>): Promise<void> {
  if (projectBySession.size === 0) return;
  const rows = await trx
    .selectFrom("ledger")
    .selectAll()
    .where("sessionId", "in", [...projectBySession.keys()])
    .execute();
  await replaceRows(
    trx,
    rows.map((row) => ({ ...row, projectId: projectBySession.get(row.sessionId) ?? row.projectId })),
    rows,
  );
}

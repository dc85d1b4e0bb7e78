import { type RawBuilder, sql } from "kysely";
import type { HistoryFilter, HistorySummary } from "@/lib/contracts/history";
import { visibleServers } from "../access/server-access";
import type { Context } from "../runtime";
import { selectEnded } from "./read-history";

const repeatsShown = 8;

const countOf = (condition: RawBuilder<unknown>) => sql<number>`count(case when ${condition} then 1 end)`;

/** The versions spell paths differently, and 1.x takes no pattern for a fetch. */
export const fitsRule = (action: string, pattern: string) =>
  action === "task" ||
  (action === "bash" && pattern.split("\n").every((each) => /^[\w ./:-]+ \*$/.test(each)));

/** By nearest rank, so it is a wait that really occurred. */
const percentile = (sorted: number[], share: number) => sorted[Math.ceil(sorted.length * share) - 1] ?? null;

export async function summariseHistory(context: Context, filter: HistoryFilter): Promise<HistorySummary> {
  const ended = selectEnded(context.db, await visibleServers(context), filter);
  const requests = sql<number>`count(*)`.as("requests");
  const [totals, answered, repeated] = await Promise.all([
    ended.select([requests, countOf(sql`"byGrant" = 1`).as("byGrants")]).executeTakeFirstOrThrow(),
    ended
      .select([
        "decidedById as id",
        "decidedByName as name",
        sql<number>`"decidedAt" - "askedAt"`.as("waitMs"),
      ])
      .where("status", "in", ["allowed", "rejected", "answered"])
      .where("byGrant", "=", 0)
      .orderBy("waitMs")
      .$narrowType<{ id: string; name: string }>()
      .execute(),
    ended
      .select([
        "action",
        "pattern",
        requests,
        countOf(sql`status = 'allowed'`).as("allowed"),
        countOf(sql`status = 'rejected'`).as("rejected"),
        countOf(sql`flagged = 1`).as("flagged"),
        sql<string>`max(id)`.as("requestId"),
      ])
      .where("pattern", "is not", null)
      .groupBy(["action", "pattern"])
      .having(sql<boolean>`count(*) > 1`)
      .orderBy("requests", "desc")
      .orderBy("pattern")
      .limit(repeatsShown)
      .$narrowType<{ pattern: string }>()
      .execute(),
  ]);

  const waits = answered.map(({ waitMs }) => Math.max(0, waitMs));
  const people = new Map(answered.map(({ id, name }) => [id, { id, name }]));
  return {
    ...totals,
    byPeople: waits.length,
    medianWaitMs: percentile(waits, 0.5),
    p95WaitMs: percentile(waits, 0.95),
    totalWaitMs: waits.reduce((sum, wait) => sum + wait, 0),
    people: [...people.values()].sort((a, b) => a.name.localeCompare(b.name)),
    repeated: repeated.map(({ pattern, flagged, ...row }) => ({
      ...row,
      patterns: pattern.split("\n"),
      flagged: flagged > 0,
      rule: flagged === 0 && row.allowed > 0 && fitsRule(row.action, pattern),
    })),
  };
}

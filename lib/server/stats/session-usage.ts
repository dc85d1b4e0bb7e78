import { sql } from "kysely";
import type { SessionFigures } from "@/lib/contracts/usage";
import type { Db } from "../db/schema";
import { toDollars } from "../money";
import { allTokens, type Column, type Selection, sumGroups } from "./sum-usage";

export interface SessionUsage {
  /** By opencode's id, under which a session on two servers is one. */
  root: string;
  cost: number;
  tokens: number;
  calls: number;
  toolCalls: number;
}

/** A row for each session, subagents too, that names its root. */
export function readSessionUsage(db: Db, selection: Selection, columns: Column[] = []) {
  const sums = `sum(cost) as cost, sum(${allTokens}) as tokens, sum(calls) as calls, sum("toolCalls") as "toolCalls"`;
  return sumGroups<SessionUsage>(
    db,
    selection,
    ["sessionId", ...columns],
    sums,
    (groups) => sql`
    select own.*, roots."opencodeId" as root from (${groups}) as own
    join sessions on sessions.id = own."sessionId"
    join sessions as roots on roots.id = sessions."rootId"`,
  );
}

export function rollUp(sessions: SessionUsage[]): SessionUsage[] {
  const trees = new Map<string, SessionUsage>();
  for (const { root, cost, tokens, calls, toolCalls } of sessions) {
    const tree = trees.get(root) ?? { root, cost: 0, tokens: 0, calls: 0, toolCalls: 0 };
    trees.set(root, tree);
    tree.cost += cost;
    tree.tokens += tokens;
    tree.calls += calls;
    tree.toolCalls += toolCalls;
  }
  return [...trees.values()];
}

function average(values: number[], present = (value: number) => value) {
  const sorted = Float64Array.from(values).sort();
  const middle = (sorted.length - 1) / 2;
  return {
    mean: present(sorted.reduce((sum, value) => sum + value, 0) / (sorted.length || 1)),
    median: present(((sorted[Math.floor(middle)] ?? 0) + (sorted[Math.ceil(middle)] ?? 0)) / 2),
  };
}

export function toSessionFigures(trees: SessionUsage[]): SessionFigures {
  return {
    count: trees.length,
    cost: average(
      trees.map(({ cost }) => cost),
      (units) => toDollars(Math.round(units)),
    ),
    tokens: average(trees.map(({ tokens }) => tokens)),
  };
}

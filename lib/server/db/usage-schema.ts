import type { BudgetKind } from "@/lib/contracts/budgets";
import type { Price } from "@/lib/contracts/prices";
import type { Flag } from "./schema";

export const tokenMeasures = ["input", "output", "reasoning", "cacheRead", "cacheWrite"] as const;
export const spendMeasures = ["cost", ...tokenMeasures] as const;
export const toolMeasures = ["toolCalls", "toolErrors", "toolMs"] as const;
export const measures = ["calls", "errors", ...toolMeasures, ...spendMeasures] as const;
export type Measures = Record<(typeof measures)[number], number>;

export interface Dimensions {
  sessionId: string;
  serverId: string;
  projectId: string;
  /** Whose work it is: see `payers.ts`. */
  payer: string;
  /** Like `agent`, empty for spend that opencode records only on the session. */
  model: string;
  agent: string;
  /** Empty on a model call. */
  tool: string;
  /** The model call has tokens, and no recorded cost. */
  unpriced: Flag;
}

export interface LedgerRow extends Dimensions, Measures {
  /** What a call has in common with its copies. */
  signature: string;
  /** opencode's id of the message, or empty while only a fork's copy has been seen. */
  source: string;
  at: number;
}

export interface RollupRow extends Dimensions, Measures {
  /** Tool calls with their shares of the spend, apart from the rows that hold each model call whole. */
  byTool: Flag;
  /** How many quarter hours it sums. Only a row of one has a `sessionId`. */
  span: number;
  /** Its first, in quarter hours since 1970: every time zone's days begin on one. */
  quarter: number;
}

/** Per million tokens. */
export type PriceRow = Price & { model: string };

export interface BudgetRow {
  id: string;
  kind: BudgetKind;
  /** A project's or a person's id; empty for the team. */
  target: string;
  amount: number;
  /** JSON of the percentages, rising. */
  thresholds: string;
  tz: string;
  /** People have been told of the thresholds up to this percentage, in this month. */
  noticedPercent: number;
  noticedMonth: string;
  createdAt: number;
  changedAt: number;
}

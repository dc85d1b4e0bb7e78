import type { CostliestExport, CostlySession, StatsExport, StatsRow } from "@/lib/contracts/usage";
import { type Columns, exportPages } from "../http/export-pages";
import type { Context } from "../runtime";
import { listCostliest } from "./read-costliest";
import { readStats } from "./read-stats";

const figureColumns: Columns<StatsRow> = {
  cost: ({ cost }) => cost,
  "estimated cost": ({ estimatedCost }) => estimatedCost,
  "unpriced tokens": ({ unpricedTokens }) => unpricedTokens,
  "input tokens": ({ tokens }) => tokens.input,
  "output tokens": ({ tokens }) => tokens.output,
  "reasoning tokens": ({ tokens }) => tokens.reasoning,
  "cache read tokens": ({ tokens }) => tokens.cacheRead,
  "cache write tokens": ({ tokens }) => tokens.cacheWrite,
  "model calls": ({ calls }) => calls,
  "failed model calls": ({ errors }) => errors,
  "tool calls": ({ toolCalls }) => toolCalls,
  "failed tool calls": ({ toolErrors }) => toolErrors,
  "tool seconds": ({ toolMs }) => toolMs / 1000,
};

const sessionColumns: Columns<StatsRow> = {
  sessions: ({ sessions }) => sessions?.count ?? null,
  "mean cost per session": ({ sessions }) => sessions?.cost.mean ?? null,
  "median cost per session": ({ sessions }) => sessions?.cost.median ?? null,
  "mean tokens per session": ({ sessions }) => sessions?.tokens.mean ?? null,
  "median tokens per session": ({ sessions }) => sessions?.tokens.median ?? null,
};

const costliestColumns: Columns<CostlySession> = {
  session: ({ session }) => session?.title ?? "A private session",
  project: ({ session }) => session?.projectName ?? null,
  id: ({ session }) => session?.id ?? null,
  cost: ({ cost }) => cost,
  tokens: ({ tokens }) => tokens,
  "model calls": ({ calls }) => calls,
  "tool calls": ({ toolCalls }) => toolCalls,
};

export async function exportStats(context: Context, { format, ...query }: StatsExport) {
  const { rows } = await readStats(context, query);
  const columns: Columns<StatsRow> = {
    [query.by]: ({ label }) => label,
    ...(query.split && { [query.split]: ({ split }) => split?.label ?? null }),
    ...figureColumns,
    ...(query.sessions && sessionColumns),
  };
  return exportPages(format, columns, async () => ({ items: rows, nextCursor: null }));
}

export async function exportCostliest(context: Context, { format, ...filter }: CostliestExport) {
  // In one page, since each page would sum them all again.
  const all = await listCostliest(context, { ...filter, limit: Infinity });
  return exportPages(format, costliestColumns, async () => all);
}

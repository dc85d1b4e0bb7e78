import { givenFilters } from "@/lib/contracts/filters";
import type { StatsParams, UsageParams } from "@/lib/contracts/stats-views";
import { costliestQuerySchema, statsQuerySchema } from "@/lib/contracts/usage";
import { costliestQuery, statsQuery } from "@/lib/queries/options";
import type { Context } from "@/lib/server/runtime";
import { listCostliest } from "@/lib/server/stats/read-costliest";
import { readStats } from "@/lib/server/stats/read-stats";
import { prefetch } from "./page-context";

export const prefetchStats = (context: Context, params: StatsParams) =>
  prefetch(statsQuery(params), async () => readStats(context, statsQuerySchema.parse(givenFilters(params))));

export const prefetchCostliest = (context: Context, params: UsageParams) =>
  prefetch(costliestQuery(params), async () =>
    listCostliest(context, costliestQuerySchema.parse(givenFilters(params))),
  );

import { StatsPage } from "@/components/stats/stats-page";
import { loadStatsFilters, statsGroupings } from "@/lib/contracts/filters";
import { statsQuery } from "@/lib/queries/options";
import { readStats } from "@/lib/server/stats/read-stats";
import { Prefetched, pageContext, prefetch, readPeriod, type SearchParams } from "../../page-context";

export const metadata = { title: "Stats" };

export default async function Page({ searchParams }: { searchParams: SearchParams }) {
  const context = await pageContext();
  const period = await readPeriod((await loadStatsFilters(searchParams)).days);
  const queries = statsGroupings.map((by) =>
    prefetch(statsQuery(by, period), () => readStats(context, { by, ...period })),
  );
  return (
    <Prefetched queries={queries}>
      <StatsPage />
    </Prefetched>
  );
}

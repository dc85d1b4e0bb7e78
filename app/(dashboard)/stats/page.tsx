import { Prefetched, pageContext, readTimeZone, type SearchParams } from "@/app/page-context";
import { prefetchCostliest, prefetchStats } from "@/app/prefetch-stats";
import { StatsPage } from "@/components/stats/stats-page";
import { loadStatsFilters, statsViews } from "@/lib/contracts/stats-views";

export const metadata = { title: "Stats" };

export default async function Page({ searchParams }: { searchParams: SearchParams }) {
  const context = await pageContext();
  const views = statsViews(await loadStatsFilters(searchParams), await readTimeZone(), Date.now());
  // The calendar and the table are below the fold, and load afterwards.
  const queries = [
    ...[views.chart, ...views.ranked, views.tools].map((params) => prefetchStats(context, params)),
    prefetchCostliest(context, views.current),
  ];
  return (
    <Prefetched queries={queries}>
      <StatsPage />
    </Prefetched>
  );
}

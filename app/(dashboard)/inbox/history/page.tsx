import { Prefetched, pageContext, prefetch, readTimeZone, type SearchParams } from "@/app/page-context";
import { HistoryPage } from "@/components/history/history-page";
import { givenFilters, loadHistoryFilters } from "@/lib/contracts/filters";
import { historyQuerySchema } from "@/lib/contracts/history";
import { historyQuery, historySummaryQuery } from "@/lib/queries/options";
import { listHistory } from "@/lib/server/history/read-history";
import { summariseHistory } from "@/lib/server/history/summarise-history";

export const metadata = { title: "History" };

export default async function Page({ searchParams }: { searchParams: SearchParams }) {
  const context = await pageContext();
  const [filters, tz] = [await loadHistoryFilters(searchParams), await readTimeZone()];
  const readQuery = () => historyQuerySchema.parse({ ...givenFilters(filters), tz });
  const queries = [
    prefetch(historyQuery(filters, tz), () => listHistory(context, readQuery())),
    prefetch(historySummaryQuery(filters, tz), () => summariseHistory(context, readQuery())),
  ];
  return (
    <Prefetched queries={queries}>
      <HistoryPage />
    </Prefetched>
  );
}

import { Prefetched, pageContext, prefetch, readTimeZone, type SearchParams } from "@/app/page-context";
import { SearchPage } from "@/components/search/search-page";
import { givenFilters, loadSearchFilters } from "@/lib/contracts/filters";
import { searchQuerySchema } from "@/lib/contracts/search";
import { searchQuery } from "@/lib/queries/options";
import { search } from "@/lib/server/search/search";

export const metadata = { title: "Search" };

export default async function Page({ searchParams }: { searchParams: SearchParams }) {
  const context = await pageContext();
  const filters = { ...(await loadSearchFilters(searchParams)), tz: await readTimeZone() };
  const hits = prefetch(searchQuery(filters), () =>
    search(context, searchQuerySchema.parse(givenFilters(filters))),
  );
  return (
    <Prefetched queries={[hits]}>
      <SearchPage />
    </Prefetched>
  );
}

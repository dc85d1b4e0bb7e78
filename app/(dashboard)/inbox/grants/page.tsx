import { Prefetched, pageContext, prefetch, type SearchParams } from "@/app/page-context";
import { GrantsPage } from "@/components/grants/grants-page";
import { givenFilters, loadGrantFilters } from "@/lib/contracts/filters";
import { grantsQuerySchema } from "@/lib/contracts/grants";
import { grantsQuery } from "@/lib/queries/options";
import { listGrants } from "@/lib/server/grants/manage-grants";

export const metadata = { title: "Grants" };

export default async function Page({ searchParams }: { searchParams: SearchParams }) {
  const context = await pageContext();
  const filters = await loadGrantFilters(searchParams);
  const queries = [
    prefetch(grantsQuery(filters), () => listGrants(context, grantsQuerySchema.parse(givenFilters(filters)))),
  ];
  return (
    <Prefetched queries={queries}>
      <GrantsPage />
    </Prefetched>
  );
}

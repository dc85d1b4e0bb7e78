import { Prefetched, pageContext, prefetch, type SearchParams } from "@/app/page-context";
import { ReviewsPage } from "@/components/shares/reviews-page";
import { loadReviewFilters } from "@/lib/contracts/filters";
import { sharesQuery } from "@/lib/queries/shares";
import { listShares } from "@/lib/server/shares/read-shares";

export const metadata = { title: "Reviews" };

export default async function Page({ searchParams }: { searchParams: SearchParams }) {
  const context = await pageContext();
  const { list: named, cursor } = await loadReviewFilters(searchParams);
  const usual =
    (await listShares(context, { list: "waiting", limit: 1 })).items.length > 0 ? "waiting" : "all";
  const list = named ?? usual;
  return (
    <Prefetched
      queries={[
        prefetch(sharesQuery({ list, cursor }), () =>
          listShares(context, { list, limit: 50, cursor: cursor ?? undefined }),
        ),
      ]}
    >
      <ReviewsPage usualList={usual} />
    </Prefetched>
  );
}

import { notFound } from "next/navigation";
import { cache } from "react";
import { orUndefined, Prefetched, pageContext, prefetch, type SearchParams } from "@/app/page-context";
import { prefetchSnapshot } from "@/app/prefetch-snapshot";
import { SharePage } from "@/components/shares/share-page";
import { shareQuery, threadsQuery } from "@/lib/queries/shares";
import { listThreads } from "@/lib/server/shares/comments";
import { getShare } from "@/lib/server/shares/read-shares";
import { requireShare } from "@/lib/server/shares/share-access";

interface Props {
  params: Promise<{ id: string }>;
  searchParams: SearchParams;
}

const findShare = cache(async (id: string) => orUndefined(requireShare(await pageContext(), id)));

export async function generateMetadata({ params }: Props) {
  return { title: (await findShare((await params).id))?.title ?? "Not found" };
}

export default async function Page({ params, searchParams }: Props) {
  const { id } = await params;
  const context = await pageContext();
  const share = (await findShare(id)) ?? notFound();
  const queries = [
    prefetch(shareQuery(id), () => getShare(context, id)),
    prefetch(threadsQuery(id), () => listThreads(context, id, { limit: 500 })),
    await prefetchSnapshot(context.db, share, `/shares/${id}`, searchParams),
  ];
  return (
    <Prefetched queries={queries}>
      <SharePage key={id} id={id} />
    </Prefetched>
  );
}

import { notFound } from "next/navigation";
import { orUndefined, Prefetched, prefetch, type SearchParams } from "@/app/page-context";
import { prefetchSnapshot } from "@/app/prefetch-snapshot";
import { LinkedPage } from "@/components/shares/linked-page";
import { linkedQuery } from "@/lib/queries/shares";
import { getRuntime } from "@/lib/server/runtime";
import { snapshotOf } from "@/lib/server/shares/copy-transcript";
import { requireLinkedShare } from "@/lib/server/shares/public-links";

export const metadata = { title: "A shared session", robots: { index: false } };

export default async function Page({
  params,
  searchParams,
}: {
  params: Promise<{ token: string }>;
  searchParams: SearchParams;
}) {
  const { token } = await params;
  const runtime = getRuntime();
  const share = (await orUndefined(requireLinkedShare(runtime, token))) ?? notFound();
  const queries = [
    prefetch(linkedQuery(token), async () => snapshotOf(share)),
    await prefetchSnapshot(runtime.db, share, `/links/${token}`, searchParams),
  ];
  return (
    <Prefetched queries={queries}>
      <LinkedPage token={token} />
    </Prefetched>
  );
}

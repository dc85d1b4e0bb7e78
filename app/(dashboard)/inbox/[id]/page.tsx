import { notFound } from "next/navigation";
import { orUndefined, Prefetched, pageContext, prefetch } from "@/app/page-context";
import { RequestPage } from "@/components/inbox/request-page";
import { requestQuery } from "@/lib/queries/options";
import { getRequest } from "@/lib/server/inbox/read-requests";

export const metadata = { title: "Request" };

export default async function Page({ params }: { params: Promise<{ id: string }> }) {
  const context = await pageContext();
  const { id } = await params;
  const request = (await orUndefined(getRequest(context, id))) ?? notFound();
  const queries = [prefetch(requestQuery(id), async () => request)];
  return (
    <Prefetched queries={queries}>
      <RequestPage key={id} id={id} />
    </Prefetched>
  );
}

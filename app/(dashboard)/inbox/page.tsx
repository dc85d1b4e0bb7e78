import { Prefetched, pageContext, prefetch, type SearchParams } from "@/app/page-context";
import { InboxPage } from "@/components/inbox/inbox-page";
import { givenFilters, loadInboxFilters } from "@/lib/contracts/filters";
import { inboxQuerySchema } from "@/lib/contracts/requests";
import { inboxQuery } from "@/lib/queries/options";
import { listInbox } from "@/lib/server/inbox/read-requests";

export const metadata = { title: "Inbox" };

export default async function Page({ searchParams }: { searchParams: SearchParams }) {
  const context = await pageContext();
  const filters = await loadInboxFilters(searchParams);
  const queries = [
    prefetch(inboxQuery(filters), () => listInbox(context, inboxQuerySchema.parse(givenFilters(filters)))),
  ];
  return (
    <Prefetched queries={queries}>
      <InboxPage />
    </Prefetched>
  );
}

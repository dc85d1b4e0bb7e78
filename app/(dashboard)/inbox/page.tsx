import { InboxPage } from "@/components/inbox/inbox-page";

export const metadata = { title: "Inbox" };

// The layout has already fetched the inbox, for the count in the sidebar.
export default function Page() {
  return <InboxPage />;
}

"use client";

import { inboxTabs } from "@/components/shell/destinations";
import { PageHeader } from "@/components/ui/page";
import { Tabs } from "@/components/ui/tabs";

export function InboxHeader() {
  return (
    <PageHeader title="Inbox">
      <Tabs label="Inbox" tabs={inboxTabs} />
    </PageHeader>
  );
}

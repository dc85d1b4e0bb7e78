import type { ReactNode } from "react";
import { inboxTabs } from "@/components/shell/destinations";
import { WithTabs } from "@/components/ui/tabs";

export default function InboxLayout({ children }: { children: ReactNode }) {
  return (
    <WithTabs title="Inbox" tabs={inboxTabs}>
      {children}
    </WithTabs>
  );
}

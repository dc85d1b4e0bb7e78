import type { ReactNode } from "react";
import { statsTabs } from "@/components/shell/destinations";
import { WithTabs } from "@/components/ui/tabs";

export default function StatsLayout({ children }: { children: ReactNode }) {
  return (
    <WithTabs title="Stats" tabs={statsTabs}>
      {children}
    </WithTabs>
  );
}

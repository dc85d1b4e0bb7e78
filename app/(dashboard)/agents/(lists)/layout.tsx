import type { ReactNode } from "react";
import { agentTabs } from "@/components/shell/destinations";
import { WithTabs } from "@/components/ui/tabs";

export default function AgentsLayout({ children }: { children: ReactNode }) {
  return (
    <WithTabs title="Agents" tabs={agentTabs}>
      {children}
    </WithTabs>
  );
}

"use client";

import type { ReactNode } from "react";
import { settingsTabsFor } from "@/components/shell/destinations";
import { WithTabs } from "@/components/ui/tabs";
import { useActor } from "@/lib/queries/actor";

export function WithSettingsTabs({ children }: { children: ReactNode }) {
  return (
    <WithTabs title="Settings" tabs={settingsTabsFor(useActor())}>
      {children}
    </WithTabs>
  );
}

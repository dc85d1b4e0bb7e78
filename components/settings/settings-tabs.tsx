"use client";

import { settingsTabsFor } from "@/components/shell/destinations";
import { Tabs } from "@/components/ui/tabs";
import { useActor } from "@/lib/queries/actor";

export function SettingsTabs() {
  return <Tabs label="Settings" tabs={settingsTabsFor(useActor())} />;
}

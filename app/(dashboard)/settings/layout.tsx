import type { ReactNode } from "react";
import { WithSettingsTabs } from "@/components/settings/settings-tabs";
import { PageBody } from "@/components/ui/page";

export default function SettingsLayout({ children }: { children: ReactNode }) {
  return (
    <WithSettingsTabs>
      <PageBody narrow>{children}</PageBody>
    </WithSettingsTabs>
  );
}

"use client";

import { useEffect, useState } from "react";
import { ServersCard } from "@/components/servers/servers-card";
import { Tag } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { FormError, Segmented } from "@/components/ui/form";
import { Card, PageBody, PageHeader } from "@/components/ui/page";
import { setTheme, type Theme, themes } from "@/components/ui/preference";
import { useActor } from "@/lib/queries/actor";
import { useAccountChange } from "@/lib/queries/mutations";

function ThemePicker() {
  const [current, setCurrent] = useState<Theme>("system");
  useEffect(() => setCurrent((document.documentElement.dataset.theme as Theme | undefined) ?? "system"), []);
  function choose(theme: Theme): void {
    setTheme(theme);
    setCurrent(theme);
  }
  return <Segmented label="Theme" value={current} options={themes} onChange={choose} />;
}

function AccountCard() {
  const { name, role } = useActor();
  const signOut = useAccountChange("/sign-out", "/sign-in");
  return (
    <Card title="Your account">
      <div className="divide-y *:flex *:min-h-14 *:items-center *:gap-2 *:px-4">
        <div>
          <span className="truncate font-medium">{name}</span>
          <Tag>{role}</Tag>
          <FormError error={signOut.error} />
          <Button className="ml-auto" busy={signOut.isPending} onClick={() => signOut.mutate({})}>
            Sign out
          </Button>
        </div>
        <div className="justify-between">
          Theme
          <ThemePicker />
        </div>
      </div>
    </Card>
  );
}

export function SettingsPage() {
  return (
    <>
      <PageHeader title="Settings" />
      <PageBody narrow>
        <ServersCard />
        <AccountCard />
      </PageBody>
    </>
  );
}

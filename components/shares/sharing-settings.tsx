"use client";

import { useQuery } from "@tanstack/react-query";
import { FormError, Option } from "@/components/ui/form";
import { Card } from "@/components/ui/page";
import { Loaded } from "@/components/ui/states";
import { sharingSettingsQuery, useSetSharingSettings } from "@/lib/queries/shares";

export function SharingSettings() {
  const save = useSetSharingSettings();
  return (
    <Card title="Public links">
      <Loaded query={useQuery(sharingSettingsQuery())}>
        {(saved) => (
          <div className="space-y-2 p-4">
            <Option
              type="checkbox"
              label="Allow links for people without an account"
              checked={(save.isPending ? save.variables : saved).publicLinks}
              onChange={({ target }) => save.mutate({ publicLinks: target.checked })}
            />
            <p className="text-muted text-xs">
              Whoever shares a session can then make a link that expires and shows no comments. Turning this
              off ends every such link for good.
            </p>
            <FormError error={save.error} />
          </div>
        )}
      </Loaded>
    </Card>
  );
}

"use client";

import { useEffect, useState } from "react";
import { Tag } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { ConfirmButton, DialogActions, DialogButton } from "@/components/ui/dialog-parts";
import { Field, Form, FormError, Segmented } from "@/components/ui/form";
import { Card, ListRow } from "@/components/ui/page";
import { setTheme, type Theme, themes } from "@/components/ui/preference";
import { useActor } from "@/lib/queries/actor";
import { useAccountChange, useSignOut } from "@/lib/queries/mutations";
import { NewPasswordField } from "./account-forms";

function ThemePicker() {
  const [current, setCurrent] = useState<Theme>("system");
  useEffect(() => setCurrent((document.documentElement.dataset.theme as Theme | undefined) ?? "system"), []);
  function choose(theme: Theme): void {
    setTheme(theme);
    setCurrent(theme);
  }
  return <Segmented label="Theme" value={current} options={themes} onChange={choose} />;
}

function PasswordDialog({ onClose }: { onClose(): void }) {
  const change = useAccountChange("/me/password", "/settings/account");
  return (
    <Dialog title="Change your password" onClose={onClose}>
      <Form onValues={change.mutate} className="space-y-4">
        <Field
          label="Current password"
          name="current"
          type="password"
          autoComplete="current-password"
          required
        />
        <NewPasswordField label="New password" />
        <DialogActions change={change} submit="Change password" onClose={onClose} />
      </Form>
    </Dialog>
  );
}

export function ProfileCard({ email, hasPassword }: { email: string; hasPassword: boolean }) {
  const { name, role } = useActor();
  const signOut = useSignOut("/sign-out");
  return (
    <Card title="Your account">
      <div className="divide-y *:px-4 *:py-3">
        <ListRow name={name} tags={<Tag>{role}</Tag>} facts={[email]}>
          <FormError error={signOut.error} />
          <Button busy={signOut.isPending} onClick={() => signOut.mutate()}>
            Sign out
          </Button>
          <ConfirmButton
            label="Sign out everywhere"
            question="Sign out everywhere?"
            confirm="Sign out"
            change={useSignOut("/me/sign-out")}
          >
            Every browser, this one too, is signed out, and your API tokens and open invitations are revoked.
          </ConfirmButton>
        </ListRow>
        {hasPassword && (
          <ListRow name="Password" facts={["Changing it signs out your other browsers."]}>
            <DialogButton label="Change" render={(close) => <PasswordDialog onClose={close} />} />
          </ListRow>
        )}
        <div className="flex items-center justify-between font-medium">
          Theme
          <ThemePicker />
        </div>
      </div>
    </Card>
  );
}

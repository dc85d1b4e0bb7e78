"use client";

import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { When } from "@/components/ui/clock";
import { Dialog } from "@/components/ui/dialog";
import { ConfirmButton, CopyAndClose, DialogActions, DialogButton } from "@/components/ui/dialog-parts";
import { Field, Form, Radios } from "@/components/ui/form";
import { Card, CardNote, ListRow } from "@/components/ui/page";
import { Loaded } from "@/components/ui/states";
import type { Invite } from "@/lib/contracts/accounts";
import type { Role } from "@/lib/contracts/roles";
import { useInvite, useWithdrawInvite } from "@/lib/queries/mutations";
import { invitesQuery } from "@/lib/queries/options";
import { roleOptions } from "./role-options";

function InviteDialog({ onClose }: { onClose(): void }) {
  const [role, setRole] = useState<Role>("viewer");
  const invite = useInvite();
  return (
    <Dialog title="Invite someone" onClose={onClose}>
      {invite.data ? (
        <CopyAndClose label="Invitation link" text={invite.data.url} onClose={onClose}>
          Send this link to {invite.data.email} yourself. It works once, for seven days, and is not shown
          again.
          {/^http:..(127\.|localhost)/.test(invite.data.url) &&
            " It opens only on this machine; to share Wheelhouse, set --host and WHEELHOUSE_PUBLIC_URL."}
        </CopyAndClose>
      ) : (
        <Form onValues={invite.mutate} className="space-y-4">
          <Field
            label="Email"
            name="email"
            type="email"
            autoComplete="off"
            hint="They sign in with it. No mail is sent."
            required
          />
          <Radios label="Role" name="role" value={role} options={roleOptions} onChange={setRole} />
          <DialogActions change={invite} submit="Create link" onClose={onClose} />
        </Form>
      )}
    </Dialog>
  );
}

function InviteRow({ id, email, role, expiresAt }: Invite) {
  return (
    <li aria-label={email} className="px-4 py-3">
      <ListRow
        name={email}
        facts={[
          role,
          <span key="end">
            expires <When at={expiresAt} />
          </span>,
        ]}
      >
        <ConfirmButton
          label="Withdraw"
          question="Withdraw this invitation?"
          confirm="Withdraw invitation"
          change={useWithdrawInvite(id)}
        >
          The link for {email} stops working.
        </ConfirmButton>
      </ListRow>
    </li>
  );
}

export function InvitesCard() {
  return (
    <Card
      title="Invitations"
      action={
        <DialogButton
          look="primary"
          label="Invite someone"
          render={(close) => <InviteDialog onClose={close} />}
        />
      }
    >
      <Loaded query={useQuery(invitesQuery())}>
        {({ items }) =>
          items.length === 0 ? (
            <CardNote>No invitation is open.</CardNote>
          ) : (
            <ul className="divide-y">
              {items.map((invite) => (
                <InviteRow key={invite.id} {...invite} />
              ))}
            </ul>
          )
        }
      </Loaded>
    </Card>
  );
}

"use client";

import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Tag } from "@/components/ui/badge";
import { Ago, useClock, When } from "@/components/ui/clock";
import { Dialog } from "@/components/ui/dialog";
import { ConfirmButton, CopyAndClose, DialogActions, DialogButton } from "@/components/ui/dialog-parts";
import { Field, Form, Radios } from "@/components/ui/form";
import { Card, CardNote, ListRow } from "@/components/ui/page";
import { Loaded } from "@/components/ui/states";
import type { Token } from "@/lib/contracts/accounts";
import { useCreateToken, useRevokeToken } from "@/lib/queries/mutations";
import { tokensQuery } from "@/lib/queries/options";

const accessOptions = [
  ["read", "Read-only", "Reads what you can see."],
  ["full", "Full", "Also does what you may do."],
] as const;

function TokenDialog({ onClose }: { onClose(): void }) {
  const [access, setAccess] = useState<Token["access"]>("read");
  const create = useCreateToken();
  return (
    <Dialog title="New API token" onClose={onClose}>
      {create.data ? (
        <CopyAndClose label="Token" text={create.data.secret} onClose={onClose}>
          Copy it now, because it is not shown again. Send it as <code>Authorization: Bearer</code>.
        </CopyAndClose>
      ) : (
        <Form
          onValues={(values) => create.mutate({ ...values, days: Number(values.days) })}
          className="space-y-4"
        >
          <Field
            label="Name"
            name="name"
            placeholder="Weekly report"
            maxLength={80}
            autoComplete="off"
            required
          />
          <Radios label="Access" name="access" value={access} options={accessOptions} onChange={setAccess} />
          <Field
            label="Days until it expires"
            name="days"
            type="number"
            min={1}
            max={365}
            defaultValue={30}
            required
          />
          <DialogActions change={create} submit="Create token" onClose={onClose} />
        </Form>
      )}
    </Dialog>
  );
}

function TokenRow({ id, name, access, expiresAt, lastUsedAt }: Token) {
  const end = (
    <span key="end">
      {expiresAt < useClock().now ? "expired" : "expires"} <When at={expiresAt} />
    </span>
  );
  const use = lastUsedAt ? (
    <span key="use">
      last used <Ago at={lastUsedAt} />
    </span>
  ) : (
    "never used"
  );
  return (
    <li aria-label={name} className="px-4 py-3">
      <ListRow name={name} tags={<Tag>{access === "read" ? "Read-only" : "Full"}</Tag>} facts={[end, use]}>
        <ConfirmButton
          label="Revoke"
          question={`Revoke ${name}?`}
          confirm="Revoke token"
          change={useRevokeToken(id)}
        >
          Scripts that use it stop working at once.
        </ConfirmButton>
      </ListRow>
    </li>
  );
}

export function TokensCard() {
  return (
    <Card
      title="API tokens"
      action={<DialogButton label="New token" render={(close) => <TokenDialog onClose={close} />} />}
    >
      <Loaded query={useQuery(tokensQuery())}>
        {({ items }) =>
          items.length === 0 ? (
            <CardNote>A token lets a script use the API as you.</CardNote>
          ) : (
            <ul className="divide-y">
              {items.map((token) => (
                <TokenRow key={token.id} {...token} />
              ))}
            </ul>
          )
        }
      </Loaded>
    </Card>
  );
}

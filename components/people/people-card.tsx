"use client";

import { useQuery } from "@tanstack/react-query";
import { Tag } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { ConfirmButton } from "@/components/ui/dialog-parts";
import { FormError, Select } from "@/components/ui/form";
import { Card, ListRow } from "@/components/ui/page";
import { Loaded } from "@/components/ui/states";
import type { Person } from "@/lib/contracts/accounts";
import { useActor } from "@/lib/queries/actor";
import { useEditPerson, useSignOutPerson } from "@/lib/queries/mutations";
import { peopleQuery } from "@/lib/queries/options";
import { roleOptions } from "./role-options";

const roleChoices = roleOptions.map(([role, label]) => [role, label] as const);

function PersonRow({ person }: { person: Person }) {
  const { id, name, email, role, active } = person;
  const edit = useEditPerson(id);
  const deactivation = useEditPerson(id);
  const signOut = useSignOutPerson(id);
  const isSelf = useActor().id === id;
  const deactivate = {
    ...deactivation,
    mutate: (_: undefined, options: { onSuccess(): void }) => deactivation.mutate({ active: false }, options),
  };

  return (
    <li aria-label={name} className="space-y-1 px-4 py-3">
      <ListRow
        name={name}
        tags={(isSelf || !active) && <Tag>{isSelf ? "You" : "Deactivated"}</Tag>}
        facts={[email]}
      >
        {active ? (
          <>
            <Select
              label={`Role of ${name}`}
              value={role}
              options={roleChoices}
              onChange={(next) => edit.mutate({ role: next })}
            />
            <ConfirmButton
              label="Sign out"
              question={`Sign ${name} out everywhere?`}
              confirm="Sign out everywhere"
              change={signOut}
            >
              Every browser is signed out and their API tokens are revoked. They can sign in again.
            </ConfirmButton>
            <ConfirmButton
              label="Deactivate"
              question={`Deactivate ${name}?`}
              confirm="Deactivate account"
              change={deactivate}
            >
              They are signed out at once, their API tokens are revoked, and they cannot sign in until
              reactivated. What they did stays on record.
            </ConfirmButton>
          </>
        ) : (
          <Button busy={edit.isPending} onClick={() => edit.mutate({ active: true })}>
            Reactivate
          </Button>
        )}
      </ListRow>
      <FormError error={edit.error} />
    </li>
  );
}

export function PeopleCard() {
  return (
    <Card title="People">
      <Loaded query={useQuery(peopleQuery())}>
        {({ items }) => (
          <ul className="divide-y">
            {items.map((person) => (
              <PersonRow key={person.id} person={person} />
            ))}
          </ul>
        )}
      </Loaded>
    </Card>
  );
}

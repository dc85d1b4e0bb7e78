"use client";

import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Tag } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { ConfirmButton, ConfirmDialog } from "@/components/ui/dialog-parts";
import { FormError, Select } from "@/components/ui/form";
import { Card, ListRow } from "@/components/ui/page";
import { Loaded } from "@/components/ui/states";
import type { Person } from "@/lib/contracts/accounts";
import type { Role } from "@/lib/contracts/roles";
import { useActor } from "@/lib/queries/actor";
import { useEditPerson, useSignOutPerson } from "@/lib/queries/mutations";
import { peopleQuery } from "@/lib/queries/options";
import { roleOptions } from "./role-options";

const roleChoices = roleOptions.map(([role, label]) => [role, label] as const);

function RoleDialog({ person, role, onClose }: { person: Person; role: Role; onClose(): void }) {
  return (
    <ConfirmDialog
      question={`Change ${person.name} from ${person.role} to ${role}?`}
      confirm="Change role"
      change={useEditPerson(person.id, { role })}
      onClose={onClose}
    >
      It holds at once, for their API tokens too.
      {person.role === "admin" && " Invitations that they made are withdrawn."}
    </ConfirmDialog>
  );
}

function PersonRow({ person }: { person: Person }) {
  const { id, name, email, role, active } = person;
  const [nextRole, setNextRole] = useState<Role>();
  const deactivate = useEditPerson(id, { active: false });
  const reactivate = useEditPerson(id, { active: true });
  const signOut = useSignOutPerson(id);
  const isSelf = useActor().id === id;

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
              onChange={(next) => setNextRole(next)}
            />
            <ConfirmButton
              label="Sign out"
              question={`Sign ${name} out everywhere?`}
              confirm="Sign out everywhere"
              change={signOut}
            >
              Every browser is signed out and their API tokens and open invitations are revoked. They can sign
              in again.
            </ConfirmButton>
            <ConfirmButton
              label="Deactivate"
              question={`Deactivate ${name}?`}
              confirm="Deactivate account"
              change={deactivate}
            >
              They are signed out at once, their API tokens are revoked, and they cannot sign in until
              reactivated. Their personal servers become private.
            </ConfirmButton>
          </>
        ) : (
          <Button busy={reactivate.isPending} onClick={() => reactivate.mutate()}>
            Reactivate
          </Button>
        )}
      </ListRow>
      <FormError error={reactivate.error} />
      {nextRole && <RoleDialog person={person} role={nextRole} onClose={() => setNextRole(undefined)} />}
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

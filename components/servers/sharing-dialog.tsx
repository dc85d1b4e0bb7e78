import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Dialog } from "@/components/ui/dialog";
import { DialogActions } from "@/components/ui/dialog-parts";
import { Form, Radios, Select } from "@/components/ui/form";
import { Loaded, Notice } from "@/components/ui/states";
import type { Person } from "@/lib/contracts/accounts";
import { hasScope } from "@/lib/contracts/roles";
import type { Server } from "@/lib/contracts/servers";
import { useActor } from "@/lib/queries/actor";
import { useShareServer } from "@/lib/queries/mutations";
import { peopleQuery } from "@/lib/queries/options";
import { describeSharing } from "./describe-sharing";

type Sharing = Server["sharing"];
type Level = "" | "see" | "act";

const audiences = [
  ["acts", "Open", "Everyone sees it, and members act."],
  ["sees", "Watch only", "Everyone sees it, and named people act."],
  ["nothing", "Private", "Only named people see it or act."],
] as const;

function PersonLevel({
  person,
  sharing,
  onChange,
}: {
  person: Person;
  sharing: Sharing;
  onChange(sharing: Sharing): void;
}) {
  const { id, name, email, role } = person;
  const named = sharing.people.find((each) => each.id === id);
  const mayBeNamedToAct = role !== "viewer" || named?.mayAct;
  const options: [Level, string][] = [
    ["", "Not named"],
    ["see", "Can see"],
    ...(mayBeNamedToAct ? [["act", "Can see and act"] as [Level, string]] : []),
  ];

  function choose(level: Level): void {
    const others = sharing.people.filter((each) => each !== named);
    onChange({ ...sharing, people: level ? [...others, { id, name, mayAct: level === "act" }] : others });
  }

  return (
    <li className="flex items-center justify-between gap-3 px-3 py-1.5">
      <span className="min-w-0 *:block *:truncate">
        <span>{name}</span>
        <span className="text-muted text-xs">{email}</span>
      </span>
      <Select
        label={`Access of ${name}`}
        value={named ? (named.mayAct ? "act" : "see") : ""}
        options={options}
        onChange={choose}
      />
    </li>
  );
}

export function SharingDialog({ server, onClose }: { server: Server; onClose(): void }) {
  const [sharing, setSharing] = useState(server.sharing);
  const share = useShareServer(server.id);
  // An owner who is only a viewer cannot list people, but can still close their machine.
  const mayName = hasScope(useActor(), "people:read");
  const people = useQuery({ ...peopleQuery(), enabled: mayName });

  return (
    <Dialog title={`Access to ${server.name}`} onClose={onClose}>
      <Form onValues={() => share.mutate(sharing, { onSuccess: onClose })} className="space-y-4">
        <p className="text-muted">To act on a server is to approve commands on its machine.</p>
        <Radios
          label="Who sees it, and who acts"
          name="everyone"
          value={sharing.everyone}
          options={audiences}
          onChange={(everyone) => setSharing({ ...sharing, everyone })}
        />
        {mayName && sharing.everyone !== "acts" && (
          <Loaded query={people}>
            {({ items }) => (
              <ul
                aria-label="Named people"
                className="max-h-48 divide-y overflow-y-auto rounded-md border empty:hidden"
              >
                {items
                  .filter(
                    ({ id, active }) =>
                      (server.kind === "team" || id !== server.owner?.id) &&
                      (active || server.sharing.people.some((named) => named.id === id)),
                  )
                  .map((person) => (
                    <PersonLevel key={person.id} person={person} sharing={sharing} onChange={setSharing} />
                  ))}
              </ul>
            )}
          </Loaded>
        )}
        <Notice tone="info">{describeSharing({ ...server, sharing })}</Notice>
        <DialogActions change={share} submit="Save access" onClose={onClose} />
      </Form>
    </Dialog>
  );
}

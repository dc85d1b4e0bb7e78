import { useQuery } from "@tanstack/react-query";
import { Option, Radios } from "@/components/ui/form";
import { Loaded } from "@/components/ui/states";
import type { Audience, Share } from "@/lib/contracts/shares";
import { useActor } from "@/lib/queries/actor";
import { peopleQuery } from "@/lib/queries/options";

export const describeAudience = ({ audience, hasPublicLink }: Pick<Share, "audience" | "hasPublicLink">) =>
  `with ${audience === "team" ? "the team" : audience.map(({ name }) => name).join(", ") || "nobody"}${hasPublicLink ? " and by public link" : ""}`;

export function PeopleChoice({
  label,
  chosen,
  onChange,
}: {
  label: string;
  chosen: string[];
  onChange(ids: string[]): void;
}) {
  const { id: ownId } = useActor();
  return (
    <Loaded query={useQuery(peopleQuery())}>
      {({ items }) => {
        const people = items.filter(({ id, active }) => active && id !== ownId);
        // Someone who has left since would make the whole choice invalid.
        const toggled = (id: string) =>
          people.map((person) => person.id).filter((each) => chosen.includes(each) !== (each === id));
        return (
          <fieldset aria-label={label} className="max-h-56 space-y-1.5 overflow-y-auto">
            {people.length === 0 && <p className="text-muted">Nobody else has an account yet.</p>}
            {people.map(({ id, name, email }) => (
              <Option
                key={id}
                type="checkbox"
                label={name}
                note={email}
                checked={chosen.includes(id)}
                onChange={() => onChange(toggled(id))}
              />
            ))}
          </fieldset>
        );
      }}
    </Loaded>
  );
}

const choices = [
  ["team", "The team", "Everyone with an account here."],
  ["named", "Named people", "Only those that you choose."],
] as const;

export function AudienceFields({
  audience,
  onChange,
}: {
  audience: Audience;
  onChange(audience: Audience): void;
}) {
  return (
    <div className="space-y-3">
      <Radios
        label="Who reads it"
        name="audience"
        value={audience === "team" ? "team" : "named"}
        options={choices}
        onChange={(choice) => onChange(choice === "team" ? choice : [])}
      />
      {audience !== "team" && <PeopleChoice label="Named people" chosen={audience} onChange={onChange} />}
    </div>
  );
}

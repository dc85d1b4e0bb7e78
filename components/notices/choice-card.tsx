"use client";

import { useQuery } from "@tanstack/react-query";
import { useServers } from "@/components/servers/server-status";
import { FormError, Option } from "@/components/ui/form";
import { Card } from "@/components/ui/page";
import { Loaded } from "@/components/ui/states";
import { type Topic, topicLabels, topics } from "@/lib/contracts/notice-topics";
import type { Choice } from "@/lib/contracts/notices";
import { useSaveChoice } from "@/lib/queries/mutations";
import { choiceQuery } from "@/lib/queries/options";

const notes: Partial<Record<Topic, string>> = {
  "request.waiting": "If you may answer it",
  "review.requested": "From you",
  "review.given": "On one of your shares",
  "comment.added": "For you, or on one of your shares",
};

const toggled = <Item,>(items: Item[], item: Item) =>
  items.includes(item) ? items.filter((other) => other !== item) : [...items, item];

function ChoiceFields({ saved }: { saved: Choice }) {
  const save = useSaveChoice();
  const choice = save.isPending ? save.variables : saved;
  const servers = useServers().filter(({ access }) => access.see);
  return (
    <div className="grid gap-4 p-4 sm:grid-cols-2">
      <fieldset className="space-y-1.5">
        <legend className="mb-1.5 text-muted">When</legend>
        {topics.map((topic) => (
          <Option
            key={topic}
            type="checkbox"
            label={topicLabels[topic]}
            note={notes[topic]}
            checked={choice.topics.includes(topic)}
            onChange={() => save.mutate({ ...choice, topics: toggled(choice.topics, topic) })}
          />
        ))}
      </fieldset>
      <fieldset className="space-y-1.5">
        <legend className="mb-1.5 text-muted">On</legend>
        {servers.length === 0 && <p className="text-muted">No server yet.</p>}
        {servers.map(({ id, name }) => (
          <Option
            key={id}
            type="checkbox"
            label={name}
            checked={!choice.mutedServers.includes(id)}
            onChange={() => save.mutate({ ...choice, mutedServers: toggled(choice.mutedServers, id) })}
          />
        ))}
      </fieldset>
      <FormError error={save.error} />
    </div>
  );
}

export function ChoiceCard() {
  return (
    <Card title="Tell me">
      <Loaded query={useQuery(choiceQuery())}>{(saved) => <ChoiceFields saved={saved} />}</Loaded>
    </Card>
  );
}

import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { usePlaceChoices } from "@/components/servers/place-choices";
import { useClock } from "@/components/ui/clock";
import { Dialog } from "@/components/ui/dialog";
import { DialogActions } from "@/components/ui/dialog-parts";
import { Field, Form, Segmented, Select } from "@/components/ui/form";
import { TimeZoneSelect } from "@/components/ui/time-zone-select";
import type { Budget, BudgetKind } from "@/lib/contracts/budgets";
import { useSaveBudget } from "@/lib/queries/mutations";
import { peopleQuery } from "@/lib/queries/options";

const kinds = [
  ["team", "The team"],
  ["project", "A project"],
  ["person", "A person"],
] as const;
const rowClasses = "flex items-center justify-between gap-3 font-medium";

export function BudgetDialog({ budget, onClose }: { budget?: Budget; onClose(): void }) {
  const save = useSaveBudget(budget?.id);
  const { timeZone } = useClock();
  const [tz, setTz] = useState(budget?.tz ?? timeZone);
  const [kind, setKind] = useState<BudgetKind>("team");
  const [chosen, setChosen] = useState("");
  const people = useQuery(peopleQuery()).data?.items.map(({ id, name }) => [id, name] as const) ?? [];
  const targets = { team: [], project: usePlaceChoices().project, person: people }[kind];
  const [target = ""] = targets.find(([id]) => id === chosen) ?? targets[0] ?? [];

  const submit = ({ amount, thresholds = "" }: Record<string, string>) =>
    save.mutate(
      { kind, target, tz, amount: Number(amount), thresholds: thresholds.match(/\d+/g)?.map(Number) ?? [] },
      { onSuccess: onClose },
    );

  return (
    <Dialog title={budget ? `Budget: ${budget.name}` : "New monthly budget"} onClose={onClose}>
      <Form onValues={submit} className="space-y-4">
        {!budget && (
          <div className={rowClasses}>
            For
            <Segmented<BudgetKind> label="For" value={kind} options={kinds} onChange={setKind} />
          </div>
        )}
        {kind !== "team" && (
          <div className={rowClasses}>
            Which
            <Select label={`Which ${kind}`} value={target} options={targets} onChange={setChosen} />
          </div>
        )}
        <Field
          label="US dollars a month"
          name="amount"
          type="number"
          min={0.01}
          step={0.01}
          defaultValue={budget?.amount}
          required
        />
        <Field
          label="Send a notice at"
          name="thresholds"
          pattern="[\d\s,%]*"
          title="Whole percentages, such as 50, 80, 100"
          defaultValue={(budget?.thresholds ?? [50, 80, 100]).map((percent) => `${percent}%`).join(", ")}
          hint="Once a month for each, to admins and to the person whose budget it is."
        />
        <div className={rowClasses}>
          Months begin in
          <TimeZoneSelect value={tz} onChange={setTz} />
        </div>
        <DialogActions change={save} submit="Save budget" onClose={onClose} />
      </Form>
    </Dialog>
  );
}

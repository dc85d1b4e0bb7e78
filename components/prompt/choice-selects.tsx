import { Select } from "@/components/ui/form";
import { shortModel } from "@/lib/contracts/format";
import type { Progress } from "@/lib/contracts/sessions";
import type { Choices } from "@/lib/contracts/steering";
import type { Typed } from "./use-prompt-draft";

interface Props {
  choices: Choices | undefined;
  /** What the session has now, and keeps unless something else is chosen. */
  current: Progress["latest"];
  chosen: Typed;
  onChange(change: Partial<Typed>): void;
}

type Option = readonly [value: string, label: string];

/** The value in force is listed even before the server has been asked, or if it no longer has it. */
function optionsOf(
  value: string | undefined,
  unset: Option[],
  names: string[],
  labelOf = (name: string) => name,
) {
  const all = value && !names.includes(value) ? [value, ...names] : names;
  return [...unset, ...all.map((name): Option => [name, labelOf(name)])];
}

export function ChoiceSelects({ choices, current, chosen, onChange }: Props) {
  const agent = chosen.agent ?? current.agent;
  const model = chosen.model ?? current.model;
  const variant = chosen.model ? chosen.variant : current.variant;
  const models = choices?.models.map(({ id }) => id) ?? [];
  const variants = choices?.models.find(({ id }) => id === model)?.variants ?? [];
  const hasOneProvider = new Set(models.map((id) => id.split("/")[0])).size <= 1;

  /** An agent brings its own model, if it has one. Either way, the model shown is the one that is used. */
  function chooseAgent(name: string): void {
    const own = choices?.agents.find((each) => each.name === name && each.model);
    onChange({ agent: name || undefined, model: own?.model ?? model, variant: own ? own.variant : variant });
  }

  return (
    <>
      <Select
        quiet
        label="Agent"
        value={agent ?? ""}
        options={optionsOf(
          agent,
          current.agent ? [] : [["", "Default agent"]],
          choices?.agents.map(({ name }) => name) ?? [],
        )}
        onChange={chooseAgent}
      />
      <Select
        quiet
        label="Model"
        value={model ?? ""}
        options={optionsOf(
          model,
          current.model ? [] : [["", "Default model"]],
          models,
          hasOneProvider ? shortModel : undefined,
        )}
        onChange={(id) => onChange({ model: id || undefined, variant: undefined })}
      />
      {(variant || variants.length > 0) && (
        <Select
          quiet
          label="Variant"
          value={variant ?? ""}
          options={optionsOf(variant, [["", "No variant"]], variants)}
          onChange={(name) => onChange({ model, variant: name || undefined })}
        />
      )}
    </>
  );
}

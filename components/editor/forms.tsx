import type { ReactNode } from "react";
import { Labelled } from "@/components/ui/form";
import { getField, getRules, isNative, setFields } from "@/lib/contracts/definitions/edit-fields";
import { commonTools, hexColor, modes } from "@/lib/contracts/definitions/field-schemas";
import { isFields } from "@/lib/contracts/definitions/frontmatter";
import type { Live } from "@/lib/contracts/definitions/shapes";
import { isDeniedAltogether } from "@/lib/contracts/rules";
import { BodyField, bind, ChoiceField, NumberField, SwitchField, TextField, TypedInput } from "./controls";
import { RuleEditor } from "./rule-editor";
import type { Document } from "./use-document";

interface Props {
  document: Document;
  live: Live | undefined;
}

function ModelFields({ document, live, unset }: Props & { unset: string }) {
  const models = live?.models ?? [];
  const variants = models.find(({ id }) => id === bind(document, "model").value)?.variants ?? [];
  return (
    <>
      <ChoiceField
        document={document}
        field="model"
        label="Model"
        unset={unset}
        choices={models.map(({ id }) => id)}
      />
      <ChoiceField document={document} field="variant" label="Variant" unset="Default" choices={variants} />
    </>
  );
}

function ColorField({ document }: { document: Document }) {
  const { value, set } = bind(document, "color");
  return (
    <Labelled label="Colour">
      <div className="relative">
        <TypedInput
          aria-label="Colour"
          placeholder="Default"
          className="pl-8"
          value={value}
          onType={(text) => set(text.trim())}
        />
        <input
          type="color"
          aria-label="Pick a colour"
          value={hexColor.test(value) ? value : "#9d9da8"}
          onChange={({ target }) => set(target.value)}
          className="absolute top-1/2 left-2 size-4 -translate-y-1/2 cursor-pointer appearance-none overflow-hidden rounded-full [&::-webkit-color-swatch-wrapper]:p-0 [&::-webkit-color-swatch]:border-0"
        />
      </div>
    </Labelled>
  );
}

/** Switching a tool on removes its entry: `true` would let it run without asking. */
function ToolsField({ document: { type, fields = {}, edit } }: { document: Document }) {
  const written = getField(type, fields, "tools");
  const entries = Object.entries(isFields(written) ? written : {});
  const toolOf = (key: string) => (key === "write" || key === "patch" ? "edit" : key);
  const isOn = (tool: string) => entries.findLast(([key]) => toolOf(key) === tool)?.[1] !== false;

  const rules = getRules(type, fields);
  const isDeniedByRule = (tool: string) => isDeniedAltogether(rules, tool);
  // Rules that name a tool replace its entry here.
  const hasRules = (tool: string) => rules.some(({ action }) => action === tool);

  function toggle(tool: string, on: boolean): void {
    const others = entries.filter(([key]) => toolOf(key) !== tool);
    const next = on ? others : [...others, [tool, false]];
    edit((text) => setFields(type, text, { tools: next.length > 0 ? Object.fromEntries(next) : null }));
  }

  return (
    <Labelled label="Tools" hint="A tool that is off is denied. One that has rules below is set there.">
      <fieldset aria-label="Tools" className="flex flex-wrap gap-1.5">
        {[...new Set([...commonTools, ...entries.map(([key]) => toolOf(key))])].map((tool) => (
          <label
            key={tool}
            className="flex h-7 items-center gap-1.5 rounded-md border px-2 font-mono text-muted text-xs has-checked:text-ink"
          >
            <input
              type="checkbox"
              checked={(isOn(tool) || hasRules(tool)) && !isDeniedByRule(tool)}
              disabled={hasRules(tool) || isDeniedByRule(tool)}
              onChange={({ target }) => toggle(tool, target.checked)}
              className="accent-accent-solid"
            />
            {tool}
          </label>
        ))}
      </fieldset>
    </Labelled>
  );
}

const Grid = ({ children }: { children: ReactNode }) => (
  <div className="grid grid-cols-2 gap-x-3 gap-y-4 @lg:grid-cols-3">{children}</div>
);

export function AgentForm({ document, live, children }: Props & { children: ReactNode }) {
  const { type, fields = {}, isReadOnly } = document;
  return (
    <>
      <fieldset disabled={isReadOnly} className="min-w-0 space-y-4">
        <TextField
          document={document}
          field="description"
          label="Description"
          hint="Other agents read this to decide when to call it."
        />
        <Grid>
          <ChoiceField document={document} field="mode" label="Mode" unset="Default" choices={modes} />
          <ModelFields document={document} live={live} unset="The session's" />
          <NumberField document={document} field="temperature" label="Temperature" />
          <NumberField document={document} field="steps" label="Step limit" />
          <ColorField document={document} />
        </Grid>
        <SwitchField
          document={document}
          field="hidden"
          label="Hidden"
          note="Left out of the lists that people pick from."
        />
        {!isNative(type, fields) && <ToolsField document={document} />}
        <RuleEditor document={document} live={live} />
      </fieldset>
      {children}
      <fieldset disabled={isReadOnly} className="min-w-0">
        <BodyField document={document} label="Prompt" />
      </fieldset>
    </>
  );
}

export function CommandForm({ document, live }: Props) {
  const hint = (
    <>
      <code>$ARGUMENTS</code> is all that is typed, <code>$1</code> its first word. <code>@path</code>{" "}
      attaches a file, and <code>!`command`</code> runs without asking.
    </>
  );
  return (
    <fieldset disabled={document.isReadOnly} className="min-w-0 space-y-4">
      <TextField document={document} field="description" label="Description" />
      <Grid>
        <ChoiceField
          document={document}
          field="agent"
          label="Agent"
          unset="The session's"
          choices={live?.agents ?? []}
        />
        <ModelFields document={document} live={live} unset="The agent's" />
      </Grid>
      <SwitchField
        document={document}
        field="subtask"
        label="Subtask"
        note="Runs in a subagent, outside the session's context."
      />
      <BodyField document={document} label="Template" hint={hint} />
    </fieldset>
  );
}

export function SkillForm({ document }: Props) {
  return (
    <fieldset disabled={document.isReadOnly} className="min-w-0 space-y-4">
      <TextField
        document={document}
        field="name"
        label="Name"
        hint="opencode 1 knows the skill by this, and opencode 2 by its folder."
      />
      <TextField
        document={document}
        field="description"
        label="Description"
        hint="Agents read this to decide when to load it."
      />
      <BodyField document={document} label="Instructions" />
    </fieldset>
  );
}

import { ArrowDown, ArrowUp, Plus, X } from "lucide-react";
import { useId, useState } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { Form, Input, Labelled, Select } from "@/components/ui/form";
import { addRules, moveRule } from "@/lib/contracts/definitions/arrange-rules";
import { getRules, isNative, setRules } from "@/lib/contracts/definitions/edit-fields";
import { toolsWithoutPatterns } from "@/lib/contracts/definitions/field-schemas";
import { isFields } from "@/lib/contracts/definitions/frontmatter";
import { actionFor, joinTools, rulesOf } from "@/lib/contracts/definitions/read-agent";
import type { Live } from "@/lib/contracts/definitions/shapes";
import { effects, findOverrulingRule, isSameRule, type Rule } from "@/lib/contracts/rules";
import { TypedInput } from "./controls";
import type { Document } from "./use-document";

export const ruleTools = [
  "bash",
  "edit",
  "read",
  "glob",
  "grep",
  "task",
  "skill",
  "external_directory",
  "webfetch",
  "websearch",
];
const effectOptions = effects.map((effect) => [effect, effect] as const);
const maxRulesShown = 300;

/** The file's own rules, and the ways to change them in its own format. */
export function rulesIn({ type, fields = {}, edit }: Document, live?: Live) {
  const isGrouped = !isNative(type, fields);
  const rules = getRules(type, fields);
  const replace = (next: Rule[], field?: string) => edit((text) => setRules(type, text, next), field);
  const lower = type.dialect === 1 ? (live?.inherited?.layers ?? []).map(({ permission }) => permission) : [];
  const replaced = Object.assign(
    {},
    ...lower,
    isFields(fields.tools) ? joinTools({ tools: fields.tools }) : {},
  );
  const spell = (tool: string) => (isGrouped ? tool : actionFor(tool, 2));
  return {
    rules,
    isGrouped,
    replace,
    add: (added: Rule[]) =>
      replace(
        addRules(
          rules,
          added.map((rule) => ({ ...rule, action: spell(rule.action) })),
          isGrouped,
          replaced,
        ),
      ),
  };
}

export const describeRule = ({ action, pattern, effect }: Rule) => `${action} ${pattern}: ${effect}`;

function RuleRow({
  document,
  index,
  overruledBy,
}: {
  document: Document;
  index: number;
  overruledBy: Rule | undefined;
}) {
  const { rules, isGrouped, replace } = rulesIn(document);
  const rule = rules[index] as Rule;
  const [fault, setFault] = useState<string>();
  const label = `rule ${index + 1}`;

  function retype(pattern: string): void {
    // A map cannot hold one pattern twice.
    const taken =
      isGrouped &&
      rules.some((other, at) => at !== index && other.action === rule.action && other.pattern === pattern);
    const jumps = isGrouped && /^\d+$/.test(pattern);
    setFault(
      taken
        ? "Another rule has this pattern."
        : jumps
          ? "opencode would move a pattern of digits alone to the front."
          : undefined,
    );
    if (pattern && !taken && !jumps) replace(rules.with(index, { ...rule, pattern }), label);
  }

  return (
    <li onBlur={() => setFault(undefined)} className="px-2 py-1.5">
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
        <span className="w-4 text-right text-muted text-xs tabular-nums">{index + 1}</span>
        <span title={rule.action} className="w-20 truncate font-mono text-xs">
          {rule.action}
        </span>
        <span className="min-w-32 flex-1">
          <TypedInput
            aria-label={`Pattern of ${label}`}
            className="font-mono sm:text-xs"
            readOnly={isGrouped && rule.pattern === "*" && toolsWithoutPatterns.includes(rule.action)}
            value={rule.pattern}
            onType={retype}
          />
        </span>
        <span className="ml-auto flex items-center">
          <span className="mr-1 flex w-20">
            <Select
              full
              label={`Effect of ${label}`}
              value={rule.effect}
              options={effectOptions}
              onChange={(effect) => replace(rules.with(index, { ...rule, effect }))}
            />
          </span>
          <IconButton
            label={`Move ${label} up`}
            icon={ArrowUp}
            disabled={index === 0}
            onClick={() => replace(moveRule(rules, index, -1, isGrouped))}
          />
          <IconButton
            label={`Move ${label} down`}
            icon={ArrowDown}
            disabled={index === rules.length - 1}
            onClick={() => replace(moveRule(rules, index, 1, isGrouped))}
          />
          <IconButton label={`Remove ${label}`} icon={X} onClick={() => replace(rules.toSpliced(index, 1))} />
        </span>
      </div>
      {fault && <p className="mt-1 pl-6 text-bad text-xs">{fault}</p>}
      {overruledBy && (
        <p className="wrap-anywhere mt-1 pl-6 text-warn text-xs">
          Never applies, because <code>{describeRule(overruledBy)}</code> comes later.
        </p>
      )}
    </li>
  );
}

function NewRule({ onAdd }: { onAdd(rules: Rule[]): void }) {
  const id = useId();
  const [pattern, setPattern] = useState("");
  const [effect, setEffect] = useState<Rule["effect"]>("deny");
  return (
    <Form
      onValues={({ tool = "" }) => {
        onAdd([{ action: tool.trim() || "bash", pattern: pattern.trim() || "*", effect }]);
        setPattern("");
      }}
      className="flex flex-wrap items-center gap-x-2 gap-y-1 bg-sunken px-2 py-1.5"
    >
      <span className="w-26">
        <Input
          name="tool"
          aria-label="Tool of a new rule"
          list={id}
          placeholder="bash"
          autoComplete="off"
          autoCapitalize="none"
          className="font-mono sm:text-xs"
        />
      </span>
      <datalist id={id}>
        {["*", ...ruleTools].map((tool) => (
          <option key={tool} value={tool} />
        ))}
      </datalist>
      <span className="min-w-32 flex-1">
        <Input
          aria-label="Pattern of a new rule"
          placeholder="*"
          autoComplete="off"
          autoCapitalize="none"
          className="font-mono sm:text-xs"
          value={pattern}
          onChange={({ target }) => setPattern(target.value)}
        />
      </span>
      <span className="ml-auto flex items-center">
        <span className="mr-1 flex w-20">
          <Select
            full
            label="Effect of a new rule"
            value={effect}
            options={effectOptions}
            onChange={setEffect}
          />
        </span>
        <Button type="submit" aria-label="Add rule" className="w-24 sm:w-21">
          <Plus />
          Add
        </Button>
      </span>
    </Form>
  );
}

export function RuleEditor({ document, live }: { document: Document; live: Live | undefined }) {
  const { rules, add } = rulesIn(document, live);
  const { settings, problems } = document;
  const isUnreadable = !settings && problems.some(({ at }) => String(at).startsWith("permission"));
  if (isUnreadable || rules.length > maxRulesShown)
    return (
      <Labelled label="Permission rules">
        <p className="text-muted">
          {isUnreadable
            ? "They show here once their problem is fixed."
            : "There are too many for the form; edit them in the source."}
        </p>
      </Labelled>
    );

  // In the order that counts, which `tools` can make differ from the written one.
  const inForce = settings?.permission ? rulesOf(settings.permission) : rules;
  function findOverruling(rule: Rule, index: number): Rule | undefined {
    const place = inForce === rules ? index : inForce.findIndex((each) => isSameRule(rule, each));
    return place < 0 ? undefined : findOverrulingRule(inForce, place);
  }

  return (
    <Labelled
      label="Permission rules"
      hint="They follow the project's own rules, and the last one that matches decides."
    >
      <div className="divide-y overflow-hidden rounded-md border">
        {rules.length > 0 && (
          <ol aria-label="Permission rules" className="divide-y">
            {rules.map((rule, index) => (
              <RuleRow
                // biome-ignore lint/suspicious/noArrayIndexKey: a rule is known only by its place
                key={index}
                document={document}
                index={index}
                overruledBy={findOverruling(rule, index)}
              />
            ))}
          </ol>
        )}
        <NewRule onAdd={add} />
      </div>
    </Labelled>
  );
}

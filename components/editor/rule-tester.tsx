import { useState } from "react";
import { Exact } from "@/components/code/exact";
import { Status } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Input, Labelled, Select } from "@/components/ui/form";
import { rulesInForce } from "@/lib/contracts/definitions/rules-in-force";
import type { Live, RuleOffer } from "@/lib/contracts/definitions/shapes";
import { tryRules } from "@/lib/contracts/definitions/try-rules";
import type { Rule } from "@/lib/contracts/rules";
import { describeRule, rulesIn, ruleTools } from "./rule-editor";
import type { Document } from "./use-document";

const maxTriedLength = 2000;
const verdicts = { allow: ["good", "Allowed"], ask: ["warn", "Asks"], deny: ["bad", "Denied"] } as const;
const examples: Record<string, string> = {
  bash: "git status && rm -rf dist",
  edit: "src/index.ts",
  read: ".env",
  task: "general",
};

interface Props {
  document: Document;
  live: Live | undefined;
  /** The request that led here. */
  offer: RuleOffer | undefined;
}

function Offer({ document, live, offer: { tool, patterns } }: Props & { offer: RuleOffer }) {
  const add = (effect: Rule["effect"]) => () =>
    rulesIn(document, live).add(patterns.map((pattern) => ({ action: tool, pattern, effect })));
  if (patterns.length === 0)
    return (
      <p className="text-muted">No pattern is safe to suggest for this request, so write your own above.</p>
    );
  return (
    <div className="flex flex-wrap items-center gap-2">
      <p className="wrap-anywhere min-w-48 flex-1 text-muted">
        Make a rule for <code className="text-ink text-xs">{patterns.join(", ")}</code>. Unlike a grant, it
        lets flagged commands and redirects through.
      </p>
      <Button onClick={add("allow")}>Always allow</Button>
      <Button onClick={add("deny")}>Always deny</Button>
    </div>
  );
}

export function RuleTester({ document, live, offer }: Props) {
  const [tool, setTool] = useState(offer?.tool ?? "bash");
  const [input, setInput] = useState(offer?.sample.slice(0, maxTriedLength) ?? "");
  const { settings, type, file, isReadOnly } = document;
  // The shell parser would run out of stack.
  const isTooNested = input.split(/[({]/).length > 100;
  const home = live?.home ?? "~";
  const rules = settings && rulesInForce(settings, type.dialect, { inherited: live?.inherited, home });
  const verdict =
    rules && input.trim() && !isTooNested
      ? tryRules(rules, tool, input.trim(), { dialect: type.dialect, directory: file.place.directory, home })
      : undefined;
  // Without the server's own rules, only those of this file are certain.
  const isCertain = verdict?.effect === "deny" || verdict?.checks.every(({ rule }) => rule);
  const [tone, word] =
    verdict && (live?.inherited || isCertain) ? verdicts[verdict.effect] : (["hollow", "Not known"] as const);

  return (
    <Labelled
      label="Try the rules"
      hint={
        verdict &&
        tool === "bash" &&
        "A command that reaches outside the checkout must pass external_directory too."
      }
    >
      <div className="flex gap-2">
        <Select
          label="Tool to try"
          value={tool}
          options={[...new Set([...ruleTools, tool])].map((each) => [each, each] as const)}
          onChange={setTool}
        />
        <Input
          aria-label="Command or path to try"
          autoFocus={offer !== undefined}
          autoComplete="off"
          autoCapitalize="none"
          spellCheck={false}
          maxLength={maxTriedLength}
          placeholder={examples[tool]}
          className="font-mono sm:text-xs"
          value={input}
          onChange={({ target }) => setInput(target.value)}
        />
      </div>
      <div role="status" aria-label="Verdict">
        {input.trim() && (
          <div className="space-y-1.5 rounded-md border bg-sunken px-3 py-2">
            <p className="font-medium">
              <Status tone={tone}>{word}</Status>
            </p>
            {!rules && <p className="text-muted text-xs">opencode would not load this file as it is.</p>}
            {verdict?.checks.map(({ action, resource, rule }) => (
              <p
                key={action + resource}
                className="wrap-anywhere flex flex-wrap justify-between gap-x-4 text-xs"
              >
                <code>
                  <Exact text={resource} />
                </code>
                <span className="text-muted">
                  {rule ? (
                    <>
                      <code>{describeRule(rule)}</code>, {rule.isOwn ? "in this file" : "inherited"}
                    </>
                  ) : (
                    "No rule here matches"
                  )}
                </span>
              </p>
            ))}
          </div>
        )}
      </div>
      {offer && !isReadOnly && <Offer document={document} live={live} offer={offer} />}
    </Labelled>
  );
}

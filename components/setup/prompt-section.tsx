import { useQuery } from "@tanstack/react-query";
import { ScrollText } from "lucide-react";
import Link from "next/link";
import { useRouter } from "next/navigation";
import { useState } from "react";
import { Facts } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Ago } from "@/components/ui/clock";
import { Dialog } from "@/components/ui/dialog";
import { DialogActions } from "@/components/ui/dialog-parts";
import { Field, Form } from "@/components/ui/form";
import { ListRow, Snippet } from "@/components/ui/page";
import { EmptyState, Loaded, Notice } from "@/components/ui/states";
import { isGlobalPlace, setupPaths } from "@/lib/contracts/definitions/paths";
import type { SystemPrompt } from "@/lib/contracts/setup";
import { systemPromptQuery } from "@/lib/queries/setup";
import { aboutTokens, Disclosure, ListCard, OpenFile, type SectionProps, urlOfFile } from "./parts";
import { PlanDialog } from "./plan-dialog";

type Sent = NonNullable<SystemPrompt["last"]>;

const outcomes: Record<Sent["outcome"], string> = {
  replaced: "The last prompt's opening was replaced.",
  "no-match": "No replacement applied, so the last prompt had opencode's own opening.",
  "agent-prompt": "The last prompt opened with the agent's own prompt, which is never replaced.",
  "no-boundary":
    "The plugin could not tell where the opening ends in this version of opencode, so it left the prompt whole.",
};

// The plugin writes a file, which no event reports.
const checkEveryMs = 4000;

function LastSent({ last }: { last: Sent | null }) {
  const sections = last?.sections.map((section, index) => ({ ...section, number: index + 1 })) ?? [];
  const total = sections.reduce((sum, { tokens }) => sum + tokens, 0);
  return (
    <>
      {last && (
        <Notice tone={last.outcome === "no-boundary" ? "warn" : "info"}>
          {outcomes[last.outcome]} {last.file && <code>{last.file}</code>}
        </Notice>
      )}
      <ListCard
        title="Last sent"
        action={last && <Facts items={[last.model, aboutTokens(total), <Ago key="at" at={last.at} />]} />}
        items={sections}
        nameOf={({ number, title }) => `${number}. ${title}`}
        empty="Nothing yet. It shows here after the next prompt."
      >
        {({ title, text, tokens }) => (
          <Disclosure
            summary={
              <>
                <span className="mr-auto font-medium">{title}</span>
                <span className="shrink-0 text-muted text-xs tabular-nums">{aboutTokens(tokens)}</span>
              </>
            }
          >
            <Snippet>{text.trim()}</Snippet>
          </Disclosure>
        )}
      </ListCard>
    </>
  );
}

function NewReplacement({ placeId, onClose }: { placeId: string; onClose(): void }) {
  const router = useRouter();
  const open = (name = "") =>
    router.push(
      urlOfFile(
        { placeId, path: `${setupPaths(isGlobalPlace(placeId)).prompts}/${name}.md` },
        { template: "system-prompt" },
      ),
    );
  return (
    <Dialog title="New replacement" onClose={onClose}>
      <Form onValues={({ name }) => open(name)} className="space-y-4">
        <Field
          label="Name"
          name="name"
          required
          pattern="\w[\w.\-]{0,60}"
          placeholder="small-models"
          hint="Of its file. You choose its models next."
        />
        <DialogActions change={{ isPending: false, error: null }} submit="Continue" onClose={onClose} />
      </Form>
    </Dialog>
  );
}

export function PromptSection({ placeId, cannotSave }: SectionProps) {
  const [dialog, setDialog] = useState<"install" | "new">();
  const close = () => setDialog(undefined);
  const install = (label: string) =>
    !cannotSave && (
      <Button look="primary" onClick={() => setDialog("install")}>
        {label}
      </Button>
    );
  return (
    <>
      <Loaded query={useQuery({ ...systemPromptQuery(placeId), refetchInterval: checkEveryMs })}>
        {({ plugin, replacements, last }) =>
          plugin.state === "missing" ? (
            <EmptyState
              icon={ScrollText}
              title="See and replace the system prompt"
              action={install("Add the plugin")}
            >
              opencode has no setting for this, so it takes a small plugin. It keeps the environment, skills
              and instructions, and replaces only the opening.
            </EmptyState>
          ) : (
            <>
              {plugin.state === "outdated" && (
                <Notice tone="warn" action={install("Update")}>
                  The plugin differs from this Wheelhouse's.
                </Notice>
              )}
              <ListCard
                title="Replacements"
                action={!cannotSave && <Button onClick={() => setDialog("new")}>New replacement</Button>}
                items={replacements}
                nameOf={({ path }) => path}
                empty="None yet. A replacement takes the place of opencode's opening, for the models that you name."
              >
                {({ path, model, tokens }) => (
                  <ListRow
                    name={model ?? "Not in use: it needs a quoted “model” pattern"}
                    facts={[path, aboutTokens(tokens)]}
                  >
                    <OpenFile placeId={placeId} path={path} />
                  </ListRow>
                )}
              </ListCard>
              <LastSent last={last} />
              <p className="text-muted text-xs">
                To remove the plugin, delete{" "}
                <Link
                  className="underline underline-offset-2"
                  href={urlOfFile({ placeId, path: plugin.path })}
                >
                  {plugin.path}
                </Link>
                .
              </p>
            </>
          )
        }
      </Loaded>
      {dialog === "install" && (
        <PlanDialog title="Add the plugin" proposal={{ placeId, route: "system-prompt" }} onClose={close} />
      )}
      {dialog === "new" && <NewReplacement placeId={placeId} onClose={close} />}
    </>
  );
}

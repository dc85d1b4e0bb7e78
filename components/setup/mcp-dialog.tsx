import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Changes } from "@/components/editor/changes";
import { Dialog } from "@/components/ui/dialog";
import { DialogActions } from "@/components/ui/dialog-parts";
import { Field, Form, Labelled, Segmented, Textarea } from "@/components/ui/form";
import { Loaded, Notice } from "@/components/ui/states";
import { attempt } from "@/lib/contracts/attempt";
import {
  type McpEntry,
  readMcpEntry,
  switchMcpEntry,
  writeMcpEntry,
} from "@/lib/contracts/definitions/mcp-entries";
import type { DefinitionFile } from "@/lib/contracts/definitions/shapes";
import { fileQuery, useSaveDefinition } from "@/lib/queries/definitions";

interface Props {
  config: { placeId: string; path: string };
  /** Undefined for a new one. */
  name?: string;
  step: "Add" | "Edit" | "Enable" | "Disable";
  onClose(): void;
}

const types = [
  ["local", "A program"],
  ["remote", "An address"],
] as const;

const asOutcome = (error: Error) => error;

function EntryFields({
  entry,
  isNew,
  onChange,
}: {
  entry: McpEntry;
  isNew: boolean;
  onChange(change: Partial<McpEntry>): void;
}) {
  const isLocal = entry.type === "local";
  const pairsLabel = isLocal ? "Environment" : "Headers";
  return (
    <>
      <Segmented label="Kind" value={entry.type} options={types} onChange={(type) => onChange({ type })} />
      <div className="grid gap-3 sm:grid-cols-[1fr_2fr]">
        <Field
          label="Name"
          required
          readOnly={!isNew}
          pattern={isNew ? "[\\w\\-]+" : undefined}
          title="Letters, digits and dashes"
          value={entry.name}
          onChange={({ target }) => onChange({ name: target.value })}
        />
        <Field
          label={isLocal ? "Command" : "URL"}
          required
          className="font-mono"
          placeholder={isLocal ? "npx -y some-mcp-server" : "https://example.com/mcp"}
          value={entry.target}
          onChange={({ target }) => onChange({ target: target.value })}
        />
      </div>
      <Labelled label={pairsLabel} hint="One on each line.">
        <Textarea
          aria-label={pairsLabel}
          className="min-h-14 font-mono"
          placeholder={isLocal ? "API_KEY={env:API_KEY}" : "Authorization=Bearer {env:TOKEN}"}
          value={entry.pairs}
          onChange={({ target }) => onChange({ pairs: target.value })}
        />
      </Labelled>
    </>
  );
}

function McpForm({ config, name = "", step, file, onClose }: Props & { file: DefinitionFile }) {
  const { dialect } = file.place;
  const before = file.text ?? "";
  const [entry, setEntry] = useState(() => attempt(() => readMcpEntry(before, dialect, name), asOutcome));
  const save = useSaveDefinition(config.placeId);
  if (file.locked || entry instanceof Error)
    return <Notice tone="bad">{file.locked ?? (entry as Error).message}</Notice>;

  const isSwitch = step === "Enable" || step === "Disable";
  const after = attempt(() => {
    if (isSwitch) return switchMcpEntry(before, dialect, name, step === "Enable");
    return entry.name && entry.target ? writeMcpEntry(before, dialect, entry, step === "Add") : before;
  }, asOutcome);
  const submit = () =>
    after instanceof Error ||
    save.mutate({ path: file.path, version: file.version, text: after }, { onSuccess: onClose });
  return (
    <Form onValues={submit} className="space-y-3">
      {!isSwitch && (
        <EntryFields
          entry={entry}
          isNew={step === "Add"}
          onChange={(change) => setEntry({ ...entry, ...change })}
        />
      )}
      {after instanceof Error ? (
        <Notice tone="warn">{after.message}</Notice>
      ) : (
        after !== before && <Changes before={before} after={after} />
      )}
      <DialogActions change={save} submit={step === "Edit" ? "Save" : step} onClose={onClose}>
        <span className="mr-auto self-center truncate font-mono text-muted text-xs">{file.path}</span>
      </DialogActions>
    </Form>
  );
}

export function McpDialog(props: Props) {
  const { config, name, step, onClose } = props;
  return (
    <Dialog wide title={`${step} ${name ?? "an MCP server"}`} onClose={onClose}>
      <Loaded query={useQuery({ ...fileQuery(config.placeId, config.path), gcTime: 0 })}>
        {(file) => <McpForm {...props} file={file} />}
      </Loaded>
    </Dialog>
  );
}

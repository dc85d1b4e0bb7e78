import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { Dialog } from "@/components/ui/dialog";
import { DialogActions } from "@/components/ui/dialog-parts";
import { Field, Form, Radios } from "@/components/ui/form";
import { type EditorParams, editorUrl } from "@/lib/contracts/definitions/links";
import { findNameFault, isGlobalPlace, type Kind, pathFor } from "@/lib/contracts/definitions/paths";
import { templates } from "@/lib/contracts/definitions/templates";
import { fileQuery } from "@/lib/queries/definitions";

interface Props {
  title: string;
  kind: Kind;
  initial?: string;
  submit: string;
  pathOf(name: string): string;
  /** It may fail with a reason to show. */
  onName(name: string): Promise<unknown>;
  onClose(): void;
  children?: ReactNode;
}

export function NameDialog({ title, kind, initial = "", submit, pathOf, onName, onClose, children }: Props) {
  const [typed, setTyped] = useState(initial);
  const name = typed.trim().normalize();
  const change = useMutation({
    async mutationFn() {
      const fault = findNameFault(kind, name);
      if (fault) throw new Error(fault);
      await onName(name);
    },
  });
  return (
    <Dialog title={title} onClose={onClose}>
      <Form onValues={() => change.mutate()} className="space-y-4">
        <Field
          label="Name"
          required
          autoComplete="off"
          autoCapitalize="none"
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
          hint={pathOf(name || "name")}
        />
        {children}
        <DialogActions change={change} submit={submit} onClose={onClose} />
      </Form>
    </Dialog>
  );
}

/** Opens the editor on a file that is not there yet. Nothing is written until it is saved. */
export function useBeginFile(placeId: string, kind: Kind) {
  const [router, client] = [useRouter(), useQueryClient()];
  return async (path: string, start: Partial<EditorParams>): Promise<void> => {
    const { version, locked } = await client.fetchQuery({ ...fileQuery(placeId, path), staleTime: 0 });
    if (version || locked) throw new Error(`${path} exists already.`);
    router.push(editorUrl(kind, { in: placeId, path, ...start }));
  };
}

export function NewDialog({ placeId, kind, onClose }: { placeId: string; kind: Kind; onClose(): void }) {
  const [template, setTemplate] = useState(templates[kind][0]?.id ?? "");
  const begin = useBeginFile(placeId, kind);
  const pathOf = (name: string) => pathFor(kind, name, isGlobalPlace(placeId));
  const options = templates[kind].map(({ id, label, note }) => [id, label, note] as const);
  return (
    <NameDialog
      title={`New ${kind}`}
      kind={kind}
      submit="Continue"
      pathOf={pathOf}
      onName={(name) => begin(pathOf(name), { template })}
      onClose={onClose}
    >
      {options.length > 1 && (
        <Radios
          label="Start from"
          name="template"
          value={template}
          options={options}
          onChange={setTemplate}
        />
      )}
    </NameDialog>
  );
}

import { CircleCheck } from "lucide-react";
import { useRef } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { DialogActions } from "@/components/ui/dialog-parts";
import { Field, Form, FormError, valuesOf } from "@/components/ui/form";
import type { Server, ServerChange } from "@/lib/contracts/servers";
import { useSaveServer, useTestServer } from "@/lib/queries/mutations";

/** Adds a server, or edits the one given. */
export function ServerDialog({ server, onClose }: { server?: Server; onClose(): void }) {
  const form = useRef<HTMLFormElement>(null);
  const save = useSaveServer(server?.id);
  const test = useTestServer(server?.id);
  const toChange = ({ password, ...rest }: Record<string, string>): ServerChange => ({
    ...rest,
    password: password || undefined,
  });

  function clearResults(): void {
    if (!save.isPending) save.reset();
    test.reset();
  }

  function runTest(): void {
    clearResults();
    if (form.current) test.mutate(toChange(valuesOf(form.current)));
  }

  function submit(values: Record<string, string>): void {
    clearResults();
    save.mutate(toChange(values), { onSuccess: onClose });
  }

  return (
    <Dialog title={server ? `Edit ${server.name}` : "Add a team server"} onClose={onClose}>
      <Form ref={form} onValues={submit} onChange={clearResults} autoComplete="off" className="space-y-4">
        <Field
          label="Name"
          name="name"
          defaultValue={server?.name}
          placeholder="Build box"
          maxLength={80}
          required
        />
        <Field
          label="URL"
          name="url"
          defaultValue={server?.url}
          placeholder="http://127.0.0.1:4096"
          inputMode="url"
          hint="Where opencode serve listens. Versions 1 and 2 both work."
          required
        />
        <div className="grid grid-cols-[2fr_3fr] gap-3">
          <Field label="User" name="username" defaultValue={server?.username ?? "opencode"} required />
          <Field
            label="Password"
            name="password"
            type="password"
            autoComplete="new-password"
            placeholder={server && "Unchanged"}
          />
        </div>
        {!server && (
          <p className="text-muted text-xs">
            Everyone here will see its sessions, and members can answer its requests, until you narrow its
            access.
          </p>
        )}
        <FormError error={test.error} />
        {test.data && (
          <p role="status" className="flex items-center gap-1.5 text-good">
            <CircleCheck className="size-3.5" />
            Found opencode {test.data.version}.
          </p>
        )}
        <DialogActions change={save} submit={server ? "Save" : "Add server"} onClose={onClose}>
          <Button onClick={runTest} busy={test.isPending} className="mr-auto">
            Test
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}

/** A connected machine has nothing else to edit. */
export function RenameDialog({ server, onClose }: { server: Server; onClose(): void }) {
  const save = useSaveServer(server.id);
  return (
    <Dialog title={`Rename ${server.name}`} onClose={onClose}>
      <Form onValues={({ name }) => save.mutate({ name }, { onSuccess: onClose })} className="space-y-4">
        <Field label="Name" name="name" defaultValue={server.name} maxLength={80} required />
        <DialogActions change={save} submit="Save" onClose={onClose} />
      </Form>
    </Dialog>
  );
}

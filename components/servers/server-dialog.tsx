import { CircleCheck } from "lucide-react";
import { useRef } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field, Form, FormError, valuesOf } from "@/components/ui/form";
import type { Server, ServerChange } from "@/lib/contracts/servers";
import { useRemoveServer, useSaveServer, useTestServer } from "@/lib/queries/mutations";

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
        <div className="grid grid-cols-[1fr_2fr] gap-3">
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
            Everyone here will see its sessions, and members can answer its requests.
          </p>
        )}
        <FormError error={save.error ?? test.error} />
        {test.data && (
          <p role="status" className="flex items-center gap-1.5 text-good">
            <CircleCheck className="size-3.5" />
            Found opencode {test.data.version}.
          </p>
        )}
        <div className="flex gap-2 pt-1">
          <Button onClick={runTest} busy={test.isPending} className="mr-auto">
            Test
          </Button>
          <Button look="quiet" onClick={onClose}>
            Cancel
          </Button>
          <Button type="submit" look="primary" busy={save.isPending}>
            {server ? "Save" : "Add server"}
          </Button>
        </div>
      </Form>
    </Dialog>
  );
}

export function RemoveServerDialog({ server, onClose }: { server: Server; onClose(): void }) {
  const remove = useRemoveServer(server.id);
  return (
    <Dialog title={`Remove ${server.name}?`} onClose={onClose}>
      <div className="space-y-4">
        <p className="text-muted">
          Wheelhouse stops following it and forgets its password. Its sessions and usage stay in the archive,
          and opencode itself is not touched.
        </p>
        <FormError error={remove.error} />
        <div className="flex justify-end gap-2">
          <Button look="quiet" onClick={onClose}>
            Cancel
          </Button>
          <Button
            look="danger"
            busy={remove.isPending}
            onClick={() => remove.mutate(undefined, { onSuccess: onClose })}
          >
            Remove server
          </Button>
        </div>
      </div>
    </Dialog>
  );
}

import { useQuery } from "@tanstack/react-query";
import { type ComponentType, useState } from "react";
import { useServers } from "@/components/servers/server-status";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { ConfirmDialog, CopyAndClose, CopyField, DialogActions } from "@/components/ui/dialog-parts";
import { Field, Form, Option } from "@/components/ui/form";
import { Loaded, Notice } from "@/components/ui/states";
import { plural } from "@/lib/contracts/format";
import type { SessionDetail } from "@/lib/contracts/sessions";
import { terminalCommands } from "@/lib/contracts/terminal-commands";
import { withQuery } from "@/lib/contracts/with-query";
import { purgePlanQuery, useDeleteSession, useEditSession, useSessionStep } from "@/lib/queries/steering";
import type { OpenDialog } from "./steering-context";
import { UndoDialog } from "./undo-dialog";

interface Props extends OpenDialog {
  session: SessionDetail;
  onClose(): void;
}

function LinkDialog({ session, messageId, onClose }: Props) {
  const url = location.origin + withQuery(`/sessions/${session.id}`, { at: messageId });
  return (
    <Dialog title="Link to this message" onClose={onClose}>
      <CopyAndClose label="Link" text={url} onClose={onClose}>
        It opens for everyone who can see {session.serverName}. For anyone else, share the session.
      </CopyAndClose>
    </Dialog>
  );
}

function TerminalDialog({ session, onClose }: Props) {
  const server = useServers().find(({ id }) => id === session.serverId);
  const commands = server && terminalCommands(session, server);
  const variable = server?.version?.startsWith("2.") ? "OPENCODE_PASSWORD" : "OPENCODE_SERVER_PASSWORD";
  return (
    <Dialog wide title="Continue in a terminal" onClose={onClose}>
      <div className="space-y-2">
        {server?.url && (
          <>
            <p className="text-muted">
              Through the server, so that its requests still reach the inbox. Set <code>{variable}</code> to
              the server's password first.
            </p>
            <CopyField label="Command through the server" text={commands?.attached ?? ""} />
          </>
        )}
        <p className="text-muted not-first:pt-3">
          By itself, on the machine that runs {session.serverName}, with no password.
        </p>
        <CopyField label="Command on that machine" text={commands?.local ?? ""} />
        <div className="flex justify-end pt-3">
          <Button onClick={onClose}>Done</Button>
        </div>
      </div>
    </Dialog>
  );
}

function RenameDialog({ session, onClose }: Props) {
  const edit = useEditSession(session.id);
  const rename = (title = "") =>
    title === session.title ? onClose() : edit.mutate({ title }, { onSuccess: onClose });
  return (
    <Dialog title="Rename this session" onClose={onClose}>
      <Form onValues={({ title }) => rename(title)} className="space-y-4">
        <Field label="Title" name="title" required maxLength={300} defaultValue={session.title} />
        <DialogActions change={edit} submit="Rename" onClose={onClose} />
      </Form>
    </Dialog>
  );
}

function CompactDialog({ session, onClose }: Props) {
  return (
    <ConfirmDialog
      question="Compact this session?"
      confirm="Compact"
      look="primary"
      change={useSessionStep(session.id, "compact")}
      onClose={onClose}
    >
      One model call sums up the conversation, and the agent goes on from that summary. The transcript stays
      whole.
    </ConfirmDialog>
  );
}

function DeleteDialog({ session, onClose }: Props) {
  return (
    <ConfirmDialog
      question="Delete this session?"
      confirm="Delete"
      change={useDeleteSession(session.id)}
      onClose={onClose}
    >
      It is stopped and removed from {session.serverName} for good, with its subagents. Wheelhouse keeps its
      archived copy until that is purged.
    </ConfirmDialog>
  );
}

function PurgeDialog({ session, onClose }: Props) {
  const plan = useQuery(purgePlanQuery(session.id));
  const [revokeShares, setRevokeShares] = useState(false);
  const purge = useSessionStep(session.id, "purge", { revokeShares });
  return (
    <Dialog title="Purge this session from the archive?" onClose={onClose}>
      <Loaded query={plan}>
        {({ shares, otherShares }) => (
          <Form onValues={() => purge.mutate(undefined, { onSuccess: onClose })} className="space-y-4">
            <p className="text-muted">
              Its title, transcript and requests are erased here for good, with those of its subagents. Its
              cost and the audit log stay, and so do its forks
              {session.state !== "gone" && `, and the copy on ${session.serverName}`}.
            </p>
            {shares > 0 && (
              <Option
                type="checkbox"
                checked={revokeShares}
                onChange={({ target }) => setRevokeShares(target.checked)}
                label={`Also revoke ${plural(shares, "share")}`}
                note="Each holds a copy of the text."
              />
            )}
            {otherShares > 0 && (
              <Notice tone="warn">
                The text stays in {plural(otherShares, "share")} that only the owner or an admin can revoke.
              </Notice>
            )}
            <DialogActions change={purge} submit="Purge" look="danger" onClose={onClose} />
          </Form>
        )}
      </Loaded>
    </Dialog>
  );
}

const dialogs: Record<OpenDialog["name"], ComponentType<Props>> = {
  link: LinkDialog,
  terminal: TerminalDialog,
  rename: RenameDialog,
  compact: CompactDialog,
  undo: (props) => <UndoDialog {...props} step="undo" />,
  redo: (props) => <UndoDialog {...props} step="redo" />,
  delete: DeleteDialog,
  purge: PurgeDialog,
};

export function SessionDialog(props: Props) {
  const Chosen = dialogs[props.name];
  return <Chosen {...props} />;
}

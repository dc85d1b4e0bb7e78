"use client";

import { useQuery } from "@tanstack/react-query";
import { ServerIcon } from "lucide-react";
import { Tag } from "@/components/ui/badge";
import { Ago } from "@/components/ui/clock";
import { ConfirmButton, DialogButton } from "@/components/ui/dialog-parts";
import { Card, ListRow } from "@/components/ui/page";
import { EmptyState, Loaded, Notice } from "@/components/ui/states";
import { plural } from "@/lib/contracts/format";
import { acceptLabels } from "@/lib/contracts/machine-terms";
import { hasScope } from "@/lib/contracts/roles";
import type { Server } from "@/lib/contracts/servers";
import { useActor } from "@/lib/queries/actor";
import { useRemoveServer } from "@/lib/queries/mutations";
import { removedServersQuery, serversQuery } from "@/lib/queries/options";
import { ConnectDialog } from "./connect-dialog";
import { describeAudience, describeSharing } from "./describe-sharing";
import { RenameDialog, ServerDialog } from "./server-dialog";
import { ServerStatus, SyncProgress } from "./server-status";
import { SharingDialog } from "./sharing-dialog";

function AccessButton({ server }: { server: Server }) {
  return (
    <DialogButton label="Access" render={(close) => <SharingDialog server={server} onClose={close} />} />
  );
}

function ServerRow({ server }: { server: Server }) {
  const remove = useRemoveServer(server.id);

  const { name, url, version, sessions, lastContactAt, problem, accepts } = server;
  const contact = lastContactAt ? (
    <>
      last contact <Ago at={lastContactAt} />
    </>
  ) : (
    "never reached"
  );

  return (
    <li aria-label={name} className="space-y-2.5 px-4 py-3">
      <ListRow
        name={name}
        tags={
          <>
            <Tag>{server.kind === "team" ? "Team" : "Personal"}</Tag>
            <span className="ml-1">
              <ServerStatus server={server} />
            </span>
          </>
        }
        facts={[
          accepts ? `A connected machine that ${acceptLabels[accepts]}` : url,
          version && `opencode ${version}`,
          version && plural(sessions.total, "session"),
          contact,
        ]}
      >
        {server.access.manage && (
          <>
            <AccessButton server={server} />
            <DialogButton
              label={accepts ? "Rename" : "Edit"}
              render={(close) =>
                accepts ? (
                  <RenameDialog server={server} onClose={close} />
                ) : (
                  <ServerDialog server={server} onClose={close} />
                )
              }
            />
            <ConfirmButton
              label="Remove"
              question={`Remove ${name}?`}
              confirm="Remove server"
              change={remove}
            >
              Wheelhouse stops following it and {accepts ? "revokes its credential" : "forgets its password"}.
              Its sessions and usage stay in the archive, for the same people as now, and opencode itself is
              not touched.
            </ConfirmButton>
          </>
        )}
      </ListRow>
      <p className="text-muted">{describeSharing(server)}</p>
      <SyncProgress server={server} />
      {problem && (
        <Notice tone={server.state === "error" ? "bad" : "warn"}>
          {problem} {!accepts && "Wheelhouse keeps trying."}
        </Notice>
      )}
      {sessions.unreadable > 0 && (
        <Notice tone="warn">
          {plural(sessions.unreadable, "session")} cannot be read; each says why on its page.
        </Notice>
      )}
    </li>
  );
}

function AddButtons() {
  const actor = useActor();
  return (
    <span className="flex gap-2">
      {hasScope(actor, "servers:connect") && (
        <DialogButton label="Connect a machine" render={(close) => <ConnectDialog onClose={close} />} />
      )}
      {hasScope(actor, "servers:manage") && (
        <DialogButton
          look="primary"
          label="Add server"
          render={(close) => <ServerDialog onClose={close} />}
        />
      )}
    </span>
  );
}

export function ServersCard() {
  return (
    <Card title="Servers" action={<AddButtons />}>
      <Loaded query={useQuery(serversQuery())}>
        {({ items }) =>
          items.length === 0 ? (
            <EmptyState icon={ServerIcon} title="No servers yet">
              Connect your own machine, or have an admin add the address of an <code>opencode serve</code>.
            </EmptyState>
          ) : (
            <ul className="divide-y">
              {items.map((server) => (
                <ServerRow key={server.id} server={server} />
              ))}
            </ul>
          )
        }
      </Loaded>
    </Card>
  );
}

/** Their archives stay, so who sees them can still be changed. */
export function RemovedServersCard() {
  const servers = useQuery(removedServersQuery()).data?.items.filter(({ access }) => access.manage) ?? [];
  if (servers.length === 0) return null;
  return (
    <Card title="Archives of removed servers">
      <ul className="divide-y">
        {servers.map((server) => (
          <li key={server.id} className="px-4 py-3">
            <ListRow name={server.name} facts={[describeAudience(server)]}>
              <AccessButton server={server} />
            </ListRow>
          </li>
        ))}
      </ul>
    </Card>
  );
}

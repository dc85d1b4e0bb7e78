import { useQuery } from "@tanstack/react-query";
import { Plus, ServerIcon } from "lucide-react";
import { useState } from "react";
import { Facts, Tag } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Ago } from "@/components/ui/clock";
import { Card } from "@/components/ui/page";
import { EmptyState, Loaded, Notice } from "@/components/ui/states";
import { plural } from "@/lib/contracts/format";
import { hasScope } from "@/lib/contracts/roles";
import type { Server } from "@/lib/contracts/servers";
import { useActor } from "@/lib/queries/actor";
import { serversQuery } from "@/lib/queries/options";
import { RemoveServerDialog, ServerDialog } from "./server-dialog";
import { ServerStatus, SyncProgress } from "./server-status";

function ServerRow({ server }: { server: Server }) {
  const [dialog, setDialog] = useState<"edit" | "remove">();
  const close = () => setDialog(undefined);
  const { name, url, version, sessions, lastContactAt, problem } = server;
  const contact = lastContactAt ? (
    <>
      last contact <Ago at={lastContactAt} />
    </>
  ) : (
    "never reached"
  );

  return (
    <li aria-label={name} className="space-y-2.5 px-4 py-3">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
        <div className="min-w-0 flex-1 basis-64">
          <div className="flex items-center gap-2">
            <span className="truncate font-medium">{name}</span>
            <Tag>{server.kind === "team" ? "Team" : "Personal"}</Tag>
          </div>
          <Facts
            className="wrap-anywhere"
            items={[
              url,
              version && `opencode ${version}`,
              version && plural(sessions.total, "session"),
              contact,
            ]}
          />
        </div>
        <ServerStatus server={server} />
        {server.canManage && (
          <div className="-mr-2 ml-auto flex">
            <Button look="quiet" onClick={() => setDialog("edit")}>
              Edit
            </Button>
            <Button look="quiet" onClick={() => setDialog("remove")}>
              Remove
            </Button>
          </div>
        )}
      </div>
      <SyncProgress server={server} />
      {problem && (
        <Notice tone={server.state === "error" ? "bad" : "warn"}>{problem} Wheelhouse keeps trying.</Notice>
      )}
      {sessions.unreadable > 0 && (
        <Notice tone="warn">
          {plural(sessions.unreadable, "session")} cannot be read; each says why on its page.
        </Notice>
      )}
      {dialog === "edit" && <ServerDialog server={server} onClose={close} />}
      {dialog === "remove" && <RemoveServerDialog server={server} onClose={close} />}
    </li>
  );
}

function AddServerButton() {
  const [adding, setAdding] = useState(false);
  if (!hasScope(useActor(), "servers:manage")) return null;
  return (
    <>
      <Button look="primary" onClick={() => setAdding(true)}>
        <Plus />
        Add server
      </Button>
      {adding && <ServerDialog onClose={() => setAdding(false)} />}
    </>
  );
}

export function ServersCard() {
  return (
    <Card title="Servers" action={<AddServerButton />}>
      <Loaded query={useQuery(serversQuery())}>
        {({ items }) =>
          items.length === 0 ? (
            <EmptyState icon={ServerIcon} title="No servers yet">
              Run <code>opencode serve</code> where your agents work. An admin then adds its address here.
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

import { useQuery } from "@tanstack/react-query";
import Link from "next/link";
import { Status, type Tone } from "@/components/ui/badge";
import { Notice } from "@/components/ui/states";
import { formatCount } from "@/lib/contracts/format";
import type { Server, ServerState } from "@/lib/contracts/servers";
import { serversQuery } from "@/lib/queries/options";

const states: Record<ServerState, [Tone, string]> = {
  connecting: ["busy", "Connecting"],
  syncing: ["busy", "Syncing"],
  live: ["good", "Live"],
  offline: ["warn", "Offline"],
  error: ["bad", "Error"],
};

export const useServers = () => useQuery(serversQuery()).data?.items ?? [];

export const isDown = ({ state }: Server) => state === "offline" || state === "error";

export function ServerStatus({ server }: { server: Server }) {
  const [tone, label] = states[server.state];
  return <Status tone={tone}>{label}</Status>;
}

export function SyncProgress({ server }: { server: Server }) {
  const { synced, total } = server.sessions;
  if (server.state !== "syncing" || total === 0) return null;
  return (
    <div className="flex items-center gap-3 text-muted text-xs tabular-nums">
      <div
        role="progressbar"
        aria-label={`Syncing ${server.name}`}
        aria-valuenow={synced}
        aria-valuemax={total}
        className="h-1 flex-1 rounded-full bg-hover"
      >
        <div
          className="h-full rounded-full bg-accent-solid transition-[width]"
          style={{ width: `${(100 * synced) / total}%` }}
        />
      </div>
      {formatCount(synced)} of {formatCount(total)} sessions
    </div>
  );
}

/** Says that what a page shows lacks the servers that are down. */
export function ServersDownNotice({ consequence }: { consequence: string }) {
  const names = useServers()
    .filter(isDown)
    .map(({ name }) => name);
  if (names.length === 0) return null;
  return (
    <Notice tone="warn">
      Not in contact with {names.join(", ")}, so {consequence}.{" "}
      <Link href="/settings" className="underline underline-offset-2">
        See why
      </Link>
    </Notice>
  );
}

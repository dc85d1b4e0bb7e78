import type { Server } from "@/lib/contracts/servers";

type Shared = Pick<Server, "kind" | "owner" | "sharing">;

const list = new Intl.ListFormat("en");

function only({ kind, owner }: Shared, named: { id: string; name: string }[]): string {
  const people = kind === "personal" && owner ? [owner, ...named.filter(({ id }) => id !== owner.id)] : named;
  return people.length > 0 ? `Only ${list.format(people.map(({ name }) => name))}` : "Nobody";
}

export function describeAudience(server: Shared): string {
  const { everyone, people } = server.sharing;
  return `${everyone === "nothing" ? only(server, people) : "Everyone"} can see its sessions.`;
}

/** Whose a server is, who sees it and who may act on it, in plain sentences. */
export function describeSharing(server: Shared): string {
  const { kind, owner, sharing } = server;
  const whose = owner ? `${kind === "personal" ? "Owned" : "Added"} by ${owner.name}. ` : "";
  const actors =
    sharing.everyone === "acts"
      ? "Members and admins"
      : only(
          server,
          sharing.people.filter(({ mayAct }) => mayAct),
        );
  return `${whose}${describeAudience(server)} ${actors} may answer its requests.`;
}

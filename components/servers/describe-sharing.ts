import type { Server } from "@/lib/contracts/servers";

const list = new Intl.ListFormat("en");

/** Who sees a server and who may act on it, in plain sentences. */
export function describeSharing({
  owner,
  sharing: { everyone, people },
}: Pick<Server, "owner" | "sharing">): string {
  const only = (named: { id: string; name: string }[]) => {
    const names = [...(owner ? [owner] : []), ...named.filter(({ id }) => id !== owner?.id)].map(
      ({ name }) => name,
    );
    return names.length > 0 ? `Only ${list.format(names)}` : "Nobody";
  };
  const seers = everyone === "nothing" ? only(people) : "Everyone";
  const actors = everyone === "acts" ? "Members and admins" : only(people.filter(({ mayAct }) => mayAct));
  return `${owner ? `Owned by ${owner.name}. ` : ""}${seers} can see its sessions. ${actors} can answer its requests.`;
}

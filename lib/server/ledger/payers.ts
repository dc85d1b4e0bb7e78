import type { ServerRow } from "../db/schema";

// Work belongs to whoever prompted it from here. Any other is booked to its server, and so to a personal
// server's owner, whoever that is when the figures are read.

type Owned = Pick<ServerRow, "id" | "kind" | "ownerId">;

export const serverPayer = (serverId: string) => `server ${serverId}`;

export const isServerPayer = (payer: string) => payer.startsWith(serverPayer(""));

const ownerOf = ({ kind, ownerId }: Owned) => (kind === "personal" ? ownerId : null);

export function personOf(payer: string, servers: Owned[]): string | null {
  const server = servers.find(({ id }) => serverPayer(id) === payer);
  return server ? ownerOf(server) : payer;
}

export const payersOf = (personId: string, servers: Owned[]) => [
  personId,
  ...servers.filter((server) => ownerOf(server) === personId).map(({ id }) => serverPayer(id)),
];

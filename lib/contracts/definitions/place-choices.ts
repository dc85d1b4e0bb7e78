import { isAccepted } from "../machine-terms";
import type { Project, Server } from "../servers";
import { globalPlaceId } from "./paths";

/** Every checkout and global directory that can be opened, each named with no more than tells it apart. */
export function listPlaces(
  projects: Project[],
  allServers: Server[],
): { id: string; label: string; server: Server }[] {
  const servers = allServers.filter((server) => server.access.see && isAccepted(server, "everything"));
  const labelled = (name: string, server: Server) => (servers.length > 1 ? `${name} · ${server.name}` : name);
  const checkouts = projects.flatMap(({ name, checkouts: all }) =>
    all.flatMap(({ id, serverId, directory }) => {
      const server = servers.find((each) => each.id === serverId);
      const hasTwin = all.some((other) => other.id !== id && other.serverId === serverId);
      return server ? { id, server, label: labelled(hasTwin ? `${name} (${directory})` : name, server) } : [];
    }),
  );
  return [
    ...checkouts,
    ...servers.map((server) => ({ id: globalPlaceId(server.id), server, label: labelled("Global", server) })),
  ];
}

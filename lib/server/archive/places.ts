import { posix } from "node:path";
import { digest } from "../ids";
import type { RemoteSession } from "../opencode/adapter";
import { directoryKey, withSlashes } from "../paths";

export const repositoryProjectId = (opencodeId: string) => digest(`repository ${opencodeId}`, 12);

/** The checkout, and so the project, that a session belongs to. */
export function placeOf(serverId: string, { repository, checkout }: RemoteSession) {
  const key = directoryKey(checkout);
  const projectId = repository ? repositoryProjectId(repository.id) : digest(`directory ${key}`, 12);
  const path = withSlashes(repository?.path ?? checkout);
  const id = digest(`checkout ${serverId} ${projectId} ${key}`, 12);
  return { id, serverId, projectId, directory: checkout, name: posix.basename(path) || path };
}

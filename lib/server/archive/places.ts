import { posix } from "node:path";
import { digest } from "../ids";
import type { RemoteSession } from "../opencode/adapter";

const windowsPath = /^([a-z]:([\\/]|$)|\\\\|\/\/[^/])/i;

function withSlashes(path: string): string {
  const plain = path.replace(/^\\\\\?\\UNC\\/, "\\\\").replace(/^\\\\\?\\/, "");
  const slashed = windowsPath.test(plain) ? plain.replaceAll("\\", "/") : plain;
  return posix.normalize(slashed.normalize()).replace(/(?<=.)\/$/, "");
}

/** One key for every spelling of a directory: slashes, trailing slash, Unicode form and, on Windows, case. */
export function directoryKey(path: string): string {
  return windowsPath.test(path) ? withSlashes(path).toLowerCase() : withSlashes(path);
}

/** The checkout, and so the project, that a session belongs to. */
export function placeOf(serverId: string, { repository, checkout }: RemoteSession) {
  const key = directoryKey(checkout);
  const projectId = digest(repository ? `repository ${repository.id}` : `directory ${key}`, 12);
  const path = withSlashes(repository?.path ?? checkout);
  const id = digest(`checkout ${serverId} ${projectId} ${key}`, 12);
  return { id, serverId, projectId, directory: checkout, name: posix.basename(path) || path };
}

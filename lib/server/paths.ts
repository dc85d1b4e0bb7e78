import { posix, win32 } from "node:path";

// Paths on an opencode server, which need not run the same system as we do.

export const isWindowsPath = (path: string) => /^([a-z]:([\\/]|$)|\\\\|\/\/[^/])/i.test(path);

export function withSlashes(path: string): string {
  const plain = path.replace(/^\\\\\?\\UNC\\/, "\\\\").replace(/^\\\\\?\\/, "");
  const slashed = isWindowsPath(plain) ? plain.replaceAll("\\", "/") : plain;
  return posix.normalize(slashed.normalize()).replace(/(?<=.)\/$/, "");
}

/** One key for every spelling of a directory: slashes, trailing slash, Unicode form and, on Windows, case. */
export function directoryKey(path: string): string {
  return isWindowsPath(path) ? withSlashes(path).toLowerCase() : withSlashes(path);
}

/** The key of the place that `path` leads to. We do not know where home is, so `~` stays a root of its own. */
export function resolveKey(directory: string, path: string): string {
  const fromHome = /^(~[\w.-]*|\$HOME|\$\{HOME\})(?=$|[\\/])/.exec(path);
  if (fromHome) return resolveKey("/~", `.${path.slice(fromHome[0].length)}`);
  return directoryKey((isWindowsPath(directory) ? win32 : posix).resolve(directory, path));
}

export const isWithin = (folderKey: string, key: string) =>
  key === folderKey || key.startsWith(folderKey.replace(/\/?$/, "/"));

import { randomUUID } from "node:crypto";
import { readdirSync, statSync } from "node:fs";
import {
  chmod,
  lstat,
  mkdir,
  readFile,
  realpath,
  rename,
  rm,
  rmdir,
  stat,
  writeFile,
} from "node:fs/promises";
import { basename, dirname, join, relative, sep } from "node:path";
import { maxFileBytes } from "@/lib/contracts/definitions/paths";
import { AppError, isAppError } from "@/lib/contracts/errors";
import type { Entry, Files } from "./workspace";

const orNothing = <Found>(lookup: Promise<Found>) => lookup.catch(() => undefined);

/** A link may lead nowhere, or round in a circle. */
function statOrNothing(path: string) {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

/** Says what the system refused, such as a write to a full disk. */
function explained<Args extends unknown[], Result>(verb: string, action: (...args: Args) => Promise<Result>) {
  return (...args: Args) =>
    action(...args).catch((error: NodeJS.ErrnoException) => {
      if (isAppError(error) || !error.code) throw error;
      const isMissing = error.code === "ENOENT";
      throw new AppError(
        isMissing ? "not_found" : "refused",
        `Cannot ${verb} ${args[0] || "the directory"} (${error.code}).`,
      );
    });
}

/** Where a path leads, also if its last steps do not exist yet. Undefined past a link that leads nowhere. */
async function follow(path: string): Promise<string | undefined> {
  if (await orNothing(lstat(path))) return orNothing(realpath(path));
  const parent = await follow(dirname(path));
  return parent && join(parent, basename(path));
}

/** For a server that is known to run on this machine. */
export function createDiskFiles(directory: string): Files {
  const within = (path: string) => join(/*turbopackIgnore: true*/ directory, path);

  // Not asynchronous: for a folder of hundreds, that costs several times as much as the calls themselves.
  function describe(folder: string, name: string): Entry[] {
    const found = statOrNothing(`${folder}/${name}`);
    if (found?.isFile())
      return [{ name, isFolder: false, stamp: `${found.ino} ${found.size} ${found.ctimeMs}` }];
    // A pipe or a device would never finish being read.
    return found?.isDirectory() ? [{ name, isFolder: true }] : [];
  }

  return {
    list: explained("list", async (folder: string) => {
      const path = within(folder);
      return readdirSync(path).flatMap((name) => describe(path, name));
    }),

    read: explained("read", async (path: string) => {
      if ((await stat(within(path))).size > maxFileBytes)
        throw new AppError("too_large", `${path} is too large.`);
      return readFile(within(path));
    }),

    async find(path) {
      const [top, real, found] = await Promise.all([
        orNothing(realpath(directory)),
        follow(within(path)),
        statOrNothing(within(path)),
      ]);
      if (!top) throw new AppError("not_found", `${directory} no longer exists.`);
      const isPlain = !found || found.isFile() || found.isDirectory();
      return {
        exists: found !== undefined && isPlain,
        realPath: real && isPlain ? relative(top, real).replaceAll(sep, "/") : undefined,
      };
    },

    readLimits: async () => ({ cannotSave: null, cannotRemove: null }),

    write: explained("write", async (path: string, text: string) => {
      const target = within(path);
      // Renamed into place, so that neither a crash nor opencode ever meets half a file.
      const temporary = join(dirname(target), `.${randomUUID()}.tmp`);
      const mode = statOrNothing(target)?.mode;
      await mkdir(dirname(target), { recursive: true });
      try {
        await writeFile(temporary, text, { flag: "wx", flush: true, mode });
        if (mode) await chmod(temporary, mode);
        await rename(temporary, target);
      } finally {
        await rm(temporary, { force: true });
      }
    }),

    move: explained("rename", async (from: string, to: string) => {
      await mkdir(dirname(within(to)), { recursive: true });
      await rename(within(from), within(to));
    }),

    remove: explained("delete", async (path: string) => {
      await rm(within(path));
      if (basename(path).startsWith("SKILL.md")) await orNothing(rmdir(dirname(within(path))));
    }),
  };
}

import type { Dialect } from "@/lib/contracts/dialect";
import { callingFrom, type WorkspaceCalls } from "../opencode/wire";
import type { Files, Workspace } from "../opencode/workspace";

const fileMethods = ["list", "read", "find", "readLimits", "write", "move", "remove"] as const;

export function createMachineWorkspace(
  dialect: Dialect,
  { onFiles, listAtWork, reload, ...calls }: WorkspaceCalls,
): Workspace {
  return {
    ...calls,
    dialect,
    reloading: dialect === 1 ? { listAtWork, reload } : undefined,
    filesIn: (directory) => ({
      ...callingFrom<Files>(fileMethods, (method, args) =>
        onFiles(directory, method as keyof Files, ...args),
      ),
      read: async (path) => Buffer.from((await onFiles(directory, "read", path)) as string, "base64"),
    }),
  };
}

import { setMaxListeners } from "node:events";
import { z } from "zod";
import type { Dialect } from "@/lib/contracts/dialect";
import { AppError, isAppError } from "@/lib/contracts/errors";
import { hideSettings } from "../masking/hide-settings";
import type { Masker } from "../masking/masker";
import type { Adapter } from "./adapter";
import { createDiskFiles } from "./disk-files";
import { createTransport, jsonOf, type Reachable, type Transport } from "./transport";
import { createV1Adapter } from "./v1/adapter";
import { createV1Workspace } from "./v1/workspace";
import { createV2Adapter } from "./v2/adapter";
import { createV2Workspace } from "./v2/workspace";
import { withMasking } from "./with-masking";
import type { Workspace } from "./workspace";

const detectTimeoutMs = 10_000;
const workspaceTimeoutMs = 20_000;
const version = z.string().regex(/^[\w.+-]{1,60}$/);

// In this order, and by body: each version answers the other's route with 200 and its web page.
const probes = [
  { dialect: 1, path: "/global/health", schema: z.object({ healthy: z.boolean(), version }) },
  { dialect: 2, path: "/api/info", schema: z.object({ pid: z.number(), version }) },
] as const;

async function readProbe(transport: Transport, path: string): Promise<unknown> {
  const response = await transport.send(path).catch((error) => {
    if (!isAppError(error, "not_found", "refused")) throw error;
  });
  return response && jsonOf(response);
}

export async function detectOpencode(
  connection: Reachable,
  signal = new AbortController().signal,
): Promise<{ dialect: Dialect; version: string }> {
  const transport = createTransport(connection, signal, detectTimeoutMs);
  for (const { dialect, path, schema } of probes) {
    const { data } = schema.safeParse(await readProbe(transport, path));
    if (!data) continue;
    if (Number.parseInt(data.version, 10) > 2) {
      throw new AppError("not_opencode", `This is opencode ${data.version}; Wheelhouse speaks 1.x and 2.x.`);
    }
    return { dialect, version: data.version };
  }
  throw new AppError("not_opencode", `Something answers at ${connection.url}, but it is not opencode.`);
}

/** The adapter for whichever opencode answers there. Aborting `signal` ends all that it has under way. */
export async function connectOpencode(
  connection: Reachable,
  masker: Masker,
  signal: AbortSignal,
): Promise<Adapter> {
  const { dialect, version } = await detectOpencode(connection, signal);
  // Every request under way listens to this one signal.
  setMaxListeners(0, signal);
  const create = dialect === 1 ? createV1Adapter : createV2Adapter;
  return withMasking(create(createTransport(connection, signal), version), masker);
}

/** `isOnDisk` says that the server runs on this machine, which a loopback address alone does not prove. */
export function openWorkspace(
  connection: Reachable,
  dialect: Dialect,
  isOnDisk: boolean,
  signal: AbortSignal,
  masker: Masker,
): Workspace {
  const workspace = (dialect === 1 ? createV1Workspace : createV2Workspace)(
    createTransport(connection, signal, workspaceTimeoutMs),
  );
  let globalDirectory: string | undefined;
  return {
    ...workspace,
    ...(isOnDisk && { filesIn: createDiskFiles }),
    async readSetup(directory) {
      const { documents, merged, ...rest } = await workspace.readSetup(directory);
      return {
        ...masker.json(rest),
        documents: documents?.map(({ path, settings }) => ({
          path,
          settings: hideSettings(masker, settings),
        })),
        merged: hideSettings(masker, merged),
      };
    },
    // Remembered, since 1.x no longer tells once a file there is broken.
    findGlobalDirectory: async () => (globalDirectory ??= await workspace.findGlobalDirectory()),
  };
}

import { AppError, type SentError } from "@/lib/contracts/errors";
import type { RemoteEvent } from "./adapter";
import type { Files, Workspace } from "./workspace";

// How an adapter and a workspace are called from another process.

/** What a connector sends. */
export type Frame =
  { type: "event"; event: RemoteEvent } | { type: "result"; id: number; value?: unknown; error?: SentError };

/** A workspace as plain calls. `Files.read` answers in base64. */
export interface WorkspaceCalls
  extends Pick<
      Workspace,
      "findGlobalDirectory" | "readCatalogue" | "findFiles" | "readSetup" | "readConfigSchema"
    >,
    NonNullable<Workspace["reloading"]> {
  onFiles(directory: string, method: keyof Files, ...args: unknown[]): Promise<unknown>;
}

export type Caller = (method: string, args: unknown[]) => Promise<unknown>;

/** An object whose methods of these names are all passed to `call`. */
export function callingFrom<Methods>(names: readonly (keyof Methods & string)[], call: Caller): Methods {
  return Object.fromEntries(names.map((name) => [name, (...args: unknown[]) => call(name, args)])) as Methods;
}

/** The other end of `callingFrom`. */
export function callOn(target: object, method: string, args: unknown[]): Promise<unknown> {
  if (!Object.hasOwn(target, method)) throw new AppError("bad_request", `There is no call “${method}”.`);
  return (target as Record<string, (...given: unknown[]) => Promise<unknown>>)[method]?.(
    ...args,
  ) as Promise<unknown>;
}

const maxArguments = 6;

/** In a JSON array, an argument that is left out would arrive as null. */
export const packArguments = (args: unknown[]): Record<string, unknown> => Object.fromEntries(args.entries());
export const unpackArguments = (args: Record<string, unknown>) =>
  Array.from({ length: maxArguments }, (_, index) => args[index]);

/** These change nothing, so a machine that only lets us watch accepts them. */
export const readingMethods = [
  "listSessions",
  "getSession",
  "listMessages",
  "getMessage",
  "listActivity",
  "listRequests",
  "readRequest",
  "listSavedApprovals",
] as const;
export const steeringMethods = [
  "createSession",
  "prompt",
  "stop",
  "fork",
  "undo",
  "redo",
  "compact",
  "edit",
  "remove",
  "readStance",
] as const;
export const workspaceMethods = [
  "findGlobalDirectory",
  "readCatalogue",
  "findFiles",
  "readSetup",
  "readConfigSchema",
  "listAtWork",
  "reload",
  "onFiles",
] as const;

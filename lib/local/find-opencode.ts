import { readFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import { isAppError } from "@/lib/contracts/errors";
import { type Connection, connectionSchema } from "@/lib/contracts/servers";
import { detectOpencode } from "@/lib/server/opencode/connect";
import type { Environment } from "./environment";

export function loginFrom(env: Environment): Omit<Connection, "url"> {
  return {
    username: env.OPENCODE_SERVER_USERNAME || "opencode",
    password: env.OPENCODE_SERVER_PASSWORD ?? "",
  };
}

/** The 2.x background service, if it has registered itself and answers. It gets a new address at each start. */
export async function findService(env: Environment): Promise<Connection | undefined> {
  const file = join(
    env.XDG_STATE_HOME || join(env.HOME || homedir(), ".local", "state"),
    "opencode",
    "service.json",
  );
  try {
    const connection = connectionSchema.parse(JSON.parse(await readFile(file, "utf8")));
    await detectOpencode(connection);
    return connection;
  } catch {
    return undefined;
  }
}

/** A server at opencode's usual address. One that wants another password is found too, and marked as locked. */
export async function findListening(
  env: Environment,
): Promise<{ connection: Connection; locked: boolean } | undefined> {
  const connection = { url: env.WHEELHOUSE_DISCOVER_URL || "http://127.0.0.1:4096", ...loginFrom(env) };
  try {
    await detectOpencode(connection);
    return { connection, locked: false };
  } catch (error) {
    return isAppError(error, "wrong_password") ? { connection, locked: true } : undefined;
  }
}

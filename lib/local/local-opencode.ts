import { mkdir } from "node:fs/promises";
import { delimiter, join } from "node:path";
import which from "which";
import type { Connection } from "@/lib/contracts/servers";
import { detectOpencode } from "@/lib/server/opencode/connect";
import { ensureOpencode } from "./binaries";
import type { Environment } from "./environment";
import { findListening, findService } from "./find-opencode";
import { stablePort } from "./ports";
import { readOrCreateSecret } from "./secret-file";
import { startOpencode } from "./start-opencode";

export interface LocalOpencode {
  /** Whose sessions it holds: this user's own, or those of the opencode that we fetched. */
  data: "user" | "fetched";
  connection: Connection;
  isService?: boolean;
  stop?(): Promise<void>;
}

/** The user's environment without our settings or npm's, since every command that an agent runs inherits it. */
export function environmentForOpencode(env: Environment): Environment {
  const ours = /^(WHEELHOUSE_|DATABASE_URL$|npm_|INIT_CWD$|NEXT_|__NEXT)/;
  const kept = Object.entries(env).filter(([name]) => !ours.test(name));
  const withoutNpmBins = (path = "") =>
    path
      .split(delimiter)
      .filter((entry) => !/node_modules.\.bin$|node-gyp-bin$/.test(entry))
      .join(delimiter);
  return Object.fromEntries(
    kept.map(([name, value]) => [name, /^path$/i.test(name) ? withoutNpmBins(value) : value]),
  );
}

const quoted = (path: string) => `'${path.replaceAll("'", "'\\''")}'`;

/** Attaches to this user's running opencode, or else starts theirs, or else fetches one. */
export async function findOrStartOpencode(
  dataDir: string,
  env: Environment,
  say: (line: string) => void,
): Promise<LocalOpencode> {
  const service = await findService(env);
  if (service) {
    say(`Attached to the opencode background service at ${service.url}.`);
    return { data: "user", connection: service, isService: true };
  }
  const listening = await findListening(env);
  if (listening) {
    const { connection, locked } = listening;
    say(
      locked
        ? `The opencode at ${connection.url} wants a password; enter it under Settings, or set OPENCODE_SERVER_PASSWORD.`
        : `Attached to opencode at ${connection.url}.`,
    );
    return { data: "user", connection };
  }

  const installed = await which("opencode", { nothrow: true, path: env.PATH });
  if (!installed)
    say("No opencode is running or on PATH, so Wheelhouse runs one of its own, with its own data.");
  const cwd = join(dataDir, "opencode-workdir");
  await mkdir(cwd, { recursive: true });
  const passwordFile = join(dataDir, "opencode-password");
  // One version can rewrite another's database, so ours never opens the user's.
  const ownData = !installed && {
    XDG_DATA_HOME: join(dataDir, "opencode-data"),
    XDG_STATE_HOME: join(dataDir, "opencode-state"),
  };
  const binary = installed ?? (await ensureOpencode(1, say));
  const { connection, stop } = await startOpencode({
    binary,
    port: await stablePort(join(dataDir, "opencode-port")),
    cwd,
    env: {
      ...environmentForOpencode(env),
      ...ownData,
      ...(!installed && { OPENCODE_DISABLE_AUTOUPDATE: "1" }),
    },
    password: await readOrCreateSecret(passwordFile),
  });
  say(`Started opencode at ${connection.url}; its password is in ${passwordFile}.`);
  if ((await detectOpencode(connection).catch(() => undefined))?.dialect === 1) {
    const program = installed ? "opencode" : quoted(binary);
    say(
      `To work through it, run this in a project:\n  OPENCODE_SERVER_PASSWORD="$(cat ${quoted(passwordFile)})" ${program} attach ${connection.url} --dir "$PWD"`,
    );
  }
  return { data: installed ? "user" : "fetched", connection, stop };
}

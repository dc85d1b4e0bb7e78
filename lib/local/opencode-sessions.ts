import { once } from "node:events";
import { mkdtemp, open, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { spawn } from "cross-spawn";
import which from "which";
import { z } from "zod";
import { AppError } from "@/lib/contracts/errors";
import { directoryKey } from "@/lib/server/paths";
import { asProcessEnv, type Environment } from "./environment";
import { environmentForOpencode } from "./local-opencode";

const timeoutMs = 120_000;
const listSchema = z.array(z.object({ id: z.string(), directory: z.string(), updated: z.number() }));

/** The sessions of the opencode on PATH, through its own commands. Undefined if there is none. */
export async function findLocalSessions(env: Environment) {
  const binary = await which("opencode", { nothrow: true, path: env.PATH });
  if (!binary) return undefined;

  /** Through a file, since opencode can exit before a pipe has taken all of a long answer. */
  async function run(...args: string[]): Promise<Buffer<ArrayBuffer> | undefined> {
    const folder = await mkdtemp(join(tmpdir(), "wheelhouse-"));
    const output = await open(join(folder, "output"), "w");
    try {
      const child = spawn(binary as string, args, {
        env: asProcessEnv(environmentForOpencode(env)),
        stdio: ["ignore", output.fd, "ignore"],
        timeout: timeoutMs,
      });
      return (await once(child, "exit"))[0] === 0 ? await readFile(join(folder, "output")) : undefined;
    } finally {
      await output.close();
      await rm(folder, { recursive: true });
    }
  }

  const isV2 = /(^|[\sv])2\./.test(`${await run("--version")}`);
  // Without this, 2.x would start its background service and leave it running.
  const alone = isV2 ? ["--standalone"] : [];
  return {
    async findLatest(directory: string): Promise<string | undefined> {
      const listed = await run("session", "list", "--format", "json", ...alone);
      if (!listed)
        throw new AppError("unavailable", "“opencode session list” failed here. Name the session to share.");
      const sessions = listSchema.parse(JSON.parse(`${listed}`.trim() || "[]"));
      return sessions
        .filter((each) => directoryKey(each.directory) === directoryKey(directory))
        .sort((a, b) => b.updated - a.updated)[0]?.id;
    },
    export: (id: string) => run(...(isV2 ? ["session"] : []), "export", id, ...alone),
  };
}

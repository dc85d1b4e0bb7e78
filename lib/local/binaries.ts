import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, rename, rm } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import type { Dialect } from "@/lib/contracts/dialect";
import { AppError } from "@/lib/contracts/errors";
import { asProcessEnv } from "./environment";

export const pinned = {
  1: { name: "opencode-ai", version: "1.19.5" },
  2: { name: "@opencode/cli", version: "2.2.5" },
} as const;

const run = promisify(execFile);

export function cacheDirectory(): string {
  return (
    process.env.WHEELHOUSE_CACHE_DIR ||
    join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "wheelhouse")
  );
}

/** The path of a pinned opencode, fetched from npm into the cache on first need. */
export async function ensureOpencode(
  dialect: Dialect,
  say: (line: string) => void = console.log,
): Promise<string> {
  const { name, version } = pinned[dialect];
  const home = join(cacheDirectory(), `opencode-${version}`);
  const binary = join(home, "node_modules", name, "bin", "opencode.exe");
  if (existsSync(binary)) return binary;

  say(`Fetching opencode ${version} from npm into ${home} (once, a few hundred MB).`);
  await mkdir(cacheDirectory(), { recursive: true });
  // Moved into place only when complete, so an interrupted download is never mistaken for a binary.
  const staging = await mkdtemp(`${home}-`);
  try {
    const install = ["install", "--prefix", ".", "--no-save", "--ignore-scripts", `${name}@${version}`];
    await run("npm", install, { cwd: staging, shell: process.platform === "win32" });
    // It picks the build for this processor. Run by hand, because npm may be set to skip install scripts.
    // It also tries the binary, which must not touch the user's own opencode folders.
    const env = asProcessEnv({
      PATH: process.env.PATH,
      HOME: staging,
      USERPROFILE: staging,
    });
    await run(process.execPath, [join(staging, "node_modules", name, "postinstall.mjs")], { env });
    await rename(staging, home);
  } catch (error) {
    // Another process may have fetched it meanwhile.
    if (existsSync(binary)) return binary;
    const reason = /npm error (?:code )?(.+)/.exec(String(error))?.[1] ?? String(error).split("\n")[0];
    throw new AppError("unreachable", `Could not fetch ${name}@${version} from npm (${reason}).`);
  } finally {
    await rm(staging, { recursive: true, force: true });
  }
  return binary;
}

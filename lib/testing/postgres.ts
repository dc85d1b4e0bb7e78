import { execFileSync } from "node:child_process";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import pg from "pg";
import which from "which";
import { tryPort } from "@/lib/local/ports";
import { newId } from "@/lib/server/ids";
import type { Scratch } from "./scratch";

function findBinaries(): string | undefined {
  const onPath = which.sync("initdb", { nothrow: true });
  if (onPath) return dirname(onPath);
  // Debian keeps the server's programs off PATH.
  const versions = existsSync("/usr/lib/postgresql") ? readdirSync("/usr/lib/postgresql") : [];
  return versions
    .map((version) => `/usr/lib/postgresql/${version}/bin`)
    .findLast((bin) => existsSync(join(bin, "initdb")));
}

/** A throwaway PostgreSQL on loopback, or undefined where none is installed. In CI that is an error. */
export async function startPostgres() {
  const bin = findBinaries();
  if (!bin && process.env.CI) throw new Error("PostgreSQL is not installed, and CI skips nothing.");
  if (!bin) {
    console.warn("PostgreSQL is not installed, so the PostgreSQL tests are skipped.");
    return undefined;
  }
  const directory = mkdtempSync(join(tmpdir(), "wheelhouse-postgres-"));
  // PostgreSQL refuses to run as root.
  const nobody = process.getuid?.() === 0 ? { uid: 65_534, gid: 65_534 } : undefined;
  if (nobody) chownSync(directory, nobody.uid, nobody.gid);
  const run = (program: string, ...options: string[]) =>
    execFileSync(join(bin, program), ["-D", "data", ...options], {
      cwd: directory,
      stdio: "pipe",
      ...nobody,
    });

  const port = await tryPort();
  run("initdb", "--username=postgres", "--auth=trust", "--encoding=UTF8", "--locale=C.UTF-8", "--no-sync");
  const start = () =>
    run("pg_ctl", "start", "--log=log", "-o", `-h 127.0.0.1 -p ${port} -k ${directory} -c fsync=off`);
  start();
  return {
    url: `postgres://postgres@127.0.0.1:${port}/`,
    whileStopped<Result>(action: () => Promise<Result>): Promise<Result> {
      run("pg_ctl", "stop", "--mode=fast");
      return action().finally(start);
    },
    stop() {
      run("pg_ctl", "stop", "--mode=immediate");
      rmSync(directory, { recursive: true, force: true });
    },
  };
}

export async function createDatabase(serverUrl: string): Promise<string> {
  const name = `test_${newId()}`;
  const client = new pg.Client(`${serverUrl}postgres`);
  await client.connect();
  await client.query(`create database ${name}`);
  await client.end();
  return serverUrl + name;
}

/** An empty database on a PostgreSQL of its own. */
export async function startDatabase(scratch: Scratch): Promise<string> {
  const postgres = await startPostgres();
  if (!postgres) throw new Error("This needs PostgreSQL to be installed.");
  scratch.defer(postgres.stop);
  return createDatabase(postgres.url);
}

import { existsSync } from "node:fs";
import { access, constants, mkdir } from "node:fs/promises";
import { isIPv6 } from "node:net";
import { join } from "node:path";
import { AppError, isAppError } from "@/lib/contracts/errors";
import type { Environment } from "@/lib/local/environment";
import { tryPort } from "@/lib/local/ports";
import { readOrCreateSecret } from "@/lib/local/secret-file";
import type { OidcSettings } from "@/lib/server/accounts/single-sign-on";
import type { DatabaseLocation } from "@/lib/server/db/open-database";
import type { RuntimeOptions } from "@/lib/server/start-runtime";

export interface Address {
  host: string;
  port: number;
}

export const databaseFile = (dataDir: string) => join(dataDir, "wheelhouse.db");

const refuse = (sentence: string) => new AppError("invalid", sentence);

export async function checkAddress({ host, port }: Address): Promise<void> {
  await tryPort(port, host).catch(({ code }: NodeJS.ErrnoException) => {
    if (code === "EADDRINUSE") throw refuse(`Port ${port} is already in use; choose another with --port.`);
    throw refuse(`Cannot listen on ${host}, port ${port} (${code}); check --host and --port.`);
  });
}

async function prepareDataDir(dataDir: string): Promise<void> {
  try {
    await mkdir(dataDir, { recursive: true, mode: 0o700 });
    await access(dataDir, constants.W_OK);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw refuse(`Cannot write to the data directory ${dataDir} (${code}); choose another with --data-dir.`);
  }
}

function readLongSecret(env: Environment, name: string): string | undefined {
  const value = env[name] || undefined;
  if (value && value.length < 32) throw refuse(`${name} must be at least 32 characters long.`);
  return value;
}

export function localUrl({ host, port }: Address): string {
  const reachable = host === "0.0.0.0" || host === "::" ? "127.0.0.1" : host;
  return `http://${isIPv6(reachable) ? `[${reachable}]` : reachable}:${port}`;
}

function readUrl(env: Environment, address: Address): string {
  if (!env.WHEELHOUSE_PUBLIC_URL) return localUrl(address);
  const url = URL.parse(env.WHEELHOUSE_PUBLIC_URL);
  if (url && /^https?:$/.test(url.protocol) && url.pathname === "/") return url.origin;
  throw refuse(
    "WHEELHOUSE_PUBLIC_URL must be an address without a path, like https://wheelhouse.example.com.",
  );
}

function readOidc(env: Environment): OidcSettings | undefined {
  const read = (name: string) => env[`WHEELHOUSE_OIDC_${name}`]?.trim() || undefined;
  const [issuer, clientId, clientSecret] = ["ISSUER", "CLIENT_ID", "CLIENT_SECRET"].map(read);
  if (!issuer && !clientId && !clientSecret) return undefined;
  if (!issuer || !clientId || !clientSecret) {
    throw refuse(
      "Single sign-on needs all of WHEELHOUSE_OIDC_ISSUER, WHEELHOUSE_OIDC_CLIENT_ID and WHEELHOUSE_OIDC_CLIENT_SECRET.",
    );
  }
  if (!/^(https:\/\/|http:\/\/(localhost|127\.0\.0\.1)[:/])/.test(issuer) || !URL.canParse(issuer)) {
    throw refuse("WHEELHOUSE_OIDC_ISSUER must be an https:// address.");
  }
  const role = read("ROLE")?.toLowerCase() ?? "viewer";
  if (role !== "viewer" && role !== "member") throw refuse("WHEELHOUSE_OIDC_ROLE must be viewer or member.");
  return {
    name: read("NAME") ?? "single sign-on",
    issuer: issuer.replace(/(\/\.well-known\/openid-configuration)?\/*$/, ""),
    clientId,
    clientSecret,
    allowedDomains:
      read("ALLOWED_DOMAINS")
        ?.toLowerCase()
        .split(/[\s,;@]+/)
        .filter(Boolean) ?? [],
    role,
  };
}

/** At a terminal, only what needs attention. */
function readLogLevel({ WHEELHOUSE_LOG_LEVEL: level }: Environment): string {
  if (!level) return process.stderr.isTTY ? "warn" : "info";
  if (["info", "warn", "error"].includes(level)) return level;
  throw refuse("WHEELHOUSE_LOG_LEVEL must be info, warn or error.");
}

export function requireDatabase({ DATABASE_URL }: Environment, dataDir: string): void {
  if (!DATABASE_URL && !existsSync(databaseFile(dataDir)))
    throw new AppError(
      "not_found",
      `There is no Wheelhouse database in ${dataDir}; give its --data-dir or DATABASE_URL.`,
    );
}

export const describeDatabase = (database: DatabaseLocation) =>
  database.engine === "sqlite" ? database.file : "the database at DATABASE_URL";

export const cannotOpen = (database: DatabaseLocation) => (error: NodeJS.ErrnoException) => {
  throw isAppError(error)
    ? error
    : new AppError(
        "unavailable",
        `Cannot open ${describeDatabase(database)} (${error.message || error.code}).`,
      );
};

export async function readRuntimeOptions(
  env: Environment,
  dataDir: string,
  address: Address,
  readSecret = readOrCreateSecret,
): Promise<RuntimeOptions> {
  const { DATABASE_URL } = env;
  if (DATABASE_URL && !/^postgres(ql)?:\/\//.test(DATABASE_URL)) {
    throw refuse("DATABASE_URL must begin with postgres://; unset it to use SQLite.");
  }
  const adminToken = readLongSecret(env, "WHEELHOUSE_ADMIN_TOKEN");
  const secret = readLongSecret(env, "WHEELHOUSE_SECRET");
  const url = readUrl(env, address);
  const oidc = readOidc(env);
  if (!DATABASE_URL || !secret) await prepareDataDir(dataDir);
  return {
    url,
    adminToken,
    oidc,
    logLevel: readLogLevel(env),
    secret: secret ?? (await readSecret(join(dataDir, "secret.key"))),
    database: DATABASE_URL
      ? { engine: "postgres", url: DATABASE_URL }
      : { engine: "sqlite", file: databaseFile(dataDir) },
  };
}

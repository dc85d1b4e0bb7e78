import { existsSync } from "node:fs";
import { statfs } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "kysely";
import { findFirstAdminId } from "@/lib/server/accounts/users";
import { openSession } from "@/lib/server/cluster/session";
import type { Store } from "@/lib/server/db/helpers";
import { findMigration, latestMigration, migrationNames } from "@/lib/server/db/migrate";
import { reachDatabase } from "@/lib/server/db/open-database";
import type { ServerRow } from "@/lib/server/db/schema";
import { readSetting } from "@/lib/server/db/settings";
import { detectOpencode } from "@/lib/server/opencode/connect";
import type { RuntimeOptions } from "@/lib/server/start-runtime";
import { isInContact } from "@/lib/server/sync/server-status";
import { createVault } from "@/lib/server/vault";
import { cannotOpen } from "./settings";
import { onShutdown } from "./shutdown";

/** Reports what `look` returns or throws, and passes on what it returned. */
export type Check = <Found>(name: string, look: () => Promise<Found>) => Promise<Found | undefined>;

export function fail(advice: string): never {
  throw new Error(advice);
}

const lowSpaceBytes = 500 * 1024 * 1024;

async function checkSpace(dataDir: string): Promise<string> {
  const { bavail, bsize } = await statfs(dataDir);
  const free = `${((bavail * bsize) / 1e9).toFixed(1)} GB free`;
  return bavail * bsize < lowSpaceBytes
    ? fail(`Only ${free}; make room, or set a retention time under Settings.`)
    : free;
}

async function checkPostgres({ db }: Store, url: string): Promise<string> {
  const [version] = (
    await sql<{ number: string }>`select current_setting('server_version_num') as number`.execute(db)
  ).rows;
  const major = Math.floor(Number(version?.number) / 10_000);
  if (major < 14) fail(`This is version ${major}; upgrade to 14 or later.`);
  let isHeard = false;
  const session = await openSession(url, () => (isHeard = true));
  await sql`select pg_notify(${`wheelhouse_${session.pid}`}, '')`.execute(db);
  for (let waits = 0; !isHeard && waits < 40; waits++) await sleep(50);
  await session.end();
  return isHeard
    ? `version ${major}`
    : fail("Notifications do not arrive. Connect directly, or through a pooler in session mode.");
}

async function checkServer(server: ServerRow, secret: string): Promise<string> {
  if (server.accepts) return isInContact(server.state) ? "connected" : "not connected at the moment";
  // It is started and stopped along with Wheelhouse.
  if (server.localKey) return "found or started with Wheelhouse";
  const { version } = await detectOpencode({
    ...server,
    password: createVault(secret).open(server.sealedPassword),
  });
  return `opencode ${version}`;
}

export async function checkStorage(
  check: Check,
  { database, secret }: RuntimeOptions,
  dataDir: string,
): Promise<void> {
  if (database.engine === "sqlite") await check("Disk", () => checkSpace(dataDir));
  const store = await check("Database", async () =>
    database.engine === "sqlite" && !existsSync(database.file)
      ? fail(`There is none in ${dataDir}. Start Wheelhouse once, or give its --data-dir or DATABASE_URL.`)
      : reachDatabase(database).catch(cannotOpen(database)),
  );
  if (!store) return;
  onShutdown(() => store.db.destroy());
  if (database.engine === "postgres") await check("PostgreSQL", () => checkPostgres(store, database.url));
  const isCurrent = await check("Tables", async () => {
    const migration = await findMigration(store.db);
    if (migration && !migrationNames.includes(migration))
      fail("They are a later Wheelhouse's; upgrade this one.");
    return migration === latestMigration || fail("They are not up to date; start Wheelhouse once.");
  });
  if (!isCurrent) return;

  await check(
    "An admin",
    async () =>
      Boolean(await findFirstAdminId(store.db)) ||
      fail("There is none; open the link that Wheelhouse prints when it starts."),
  );
  const servers = await store.db.selectFrom("servers").selectAll().where("removedAt", "is", null).execute();
  const isRightKey = async () =>
    secret !== "" && createVault(secret).keyCheck === (await readSetting(store.db, "keyCheck"));
  const hasKey = await check(
    "Key",
    async () =>
      (await isRightKey()) ||
      fail(
        `It is not the one that Wheelhouse last ran with. Set WHEELHOUSE_SECRET, or put secret.key back into ${dataDir}.`,
      ),
  );
  if (hasKey)
    for (const server of servers) await check(`Server ${server.name}`, () => checkServer(server, secret));
}

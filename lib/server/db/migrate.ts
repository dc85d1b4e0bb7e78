import { sql } from "kysely";
import { Migrator } from "kysely/migration";
import { createArchive } from "./migrations/001-archive";
import { createAccounts } from "./migrations/002-accounts";
import { createPeople } from "./migrations/003-people";
import { createApprovals } from "./migrations/004-approvals";
import { createBudgets } from "./migrations/005-budgets";
import { createDefinitions } from "./migrations/006-definitions";
import { createShares } from "./migrations/007-shares";
import { createSearch } from "./migrations/008-search";
import { createMachines } from "./migrations/009-machines";
import type { Db, Engine } from "./schema";

const steps = {
  "001-archive": createArchive,
  "002-accounts": createAccounts,
  "003-people": createPeople,
  "004-approvals": createApprovals,
  "005-budgets": createBudgets,
  "006-definitions": createDefinitions,
  "007-shares": createShares,
  "008-search": createSearch,
  "009-machines": createMachines,
};

export const migrationNames = Object.keys(steps);
export const latestMigration = migrationNames.at(-1) as string;

/** The last one that was applied. Undefined for a new database. */
export async function findMigration(db: Db): Promise<string | undefined> {
  const tables = await db.introspection.getTables({ withInternalKyselyTables: true });
  if (!tables.some(({ name }) => name === "kysely_migration")) return undefined;
  const { rows } = await sql<{ name: string | null }>`select max(name) as name from kysely_migration`.execute(
    db,
  );
  return rows[0]?.name ?? undefined;
}

/** Replicas that start together take turns: Kysely holds a lock in PostgreSQL meanwhile. */
export async function migrate(db: Db, engine: Engine, upTo = latestMigration): Promise<void> {
  const migrations = Object.fromEntries(
    Object.entries(steps).map(([name, step]) => [name, { up: (trx: Db) => step(trx, engine) }]),
  );
  const { error } = await new Migrator({
    db,
    provider: { getMigrations: async () => migrations },
  }).migrateTo(upTo);
  if (error) throw error;
}

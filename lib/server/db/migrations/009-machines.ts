import type { Db, Engine } from "../schema";
import { runStatements } from "./run-statements";

export async function createMachines(db: Db, engine: Engine): Promise<void> {
  await runStatements(
    db,
    `
    alter table servers add column accepts text;
    alter table servers add column "machineKey" text;
    alter table servers add column "machineHash" text;
    create unique index servers_by_credential on servers ("machineHash");

    create table "machineCodes" ("codeHash" text primary key, "userId" text not null, "expiresAt" bigint not null);
    `,
  );
  if (engine === "postgres")
    await runStatements(
      db,
      "create unlogged table parcels (id text primary key, at timestamptz not null default now(), body text not null)",
    );
}

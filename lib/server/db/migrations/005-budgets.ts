import type { Db } from "../schema";
import { runStatements } from "./run-statements";

export function createBudgets(db: Db): Promise<void> {
  return runStatements(
    db,
    `
    create table prices (
      model text primary key, input bigint not null, output bigint not null,
      "cacheRead" bigint not null, "cacheWrite" bigint not null
    );

    create table budgets (
      id text primary key, kind text not null, target text not null, amount bigint not null, thresholds text not null,
      tz text not null, "noticedMonth" text not null, "noticedPercent" integer not null,
      "createdAt" bigint not null, "changedAt" bigint not null, unique (kind, target)
    );
    `,
  );
}

import { sql } from "kysely";
import type { Db, Engine } from "../schema";
import { runStatements } from "./run-statements";

const refusal = "'The audit log is append-only.'";

const auditGuards = {
  sqlite: ["update", "delete"].map(
    (change) =>
      `create trigger audit_no_${change} before ${change} on audit begin select raise(abort, ${refusal}); end`,
  ),
  postgres: [
    `create function refuse_audit_change() returns trigger language plpgsql as $$ begin raise exception ${refusal}; end $$`,
    "create trigger audit_no_change before update or delete or truncate on audit execute function refuse_audit_change()",
  ],
};

export async function createPeople(db: Db, engine: Engine): Promise<void> {
  await runStatements(
    db,
    `
    alter table users add column "deactivatedAt" bigint;

    alter table servers add column sharing text not null default '{"everyone":"nothing","people":[]}';
    update servers set sharing = '{"everyone":"acts","people":[]}' where kind = 'team';

    drop table invites;
    create table links (
      id text primary key, "tokenHash" text not null unique, purpose text not null, email text not null,
      role text not null, "createdById" text not null, "expiresAt" bigint not null
    );

    create table tokens (
      id text primary key, "userId" text not null references users (id), name text not null, access text not null,
      "tokenHash" text not null unique, "createdAt" bigint not null, "expiresAt" bigint not null, "lastUsedAt" bigint
    );
    `,
  );
  for (const statement of auditGuards[engine]) await sql.raw(statement).execute(db);
}
